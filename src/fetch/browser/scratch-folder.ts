// A temporary folder that goes even when this process is killed and can run no code of its own.

import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Its input ends when we do. The browser may still write to its profile as it exits, so it sweeps for some seconds. */
const sweeperOf = (path: string): string => `process.stdin.resume().on('close', async () => {
  for (let round = 0; round < 25; round++) {
    await fs.promises.rm(${JSON.stringify(path)}, { recursive: true, force: true }).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
})`;

export function createScratchFolder(): { path: string; remove(): Promise<void> } {
  const path = mkdtempSync(join(tmpdir(), 'sitetrawl-browser-'));
  // Detached, so that a signal to our whole process group does not end it too.
  const sweeper = spawn(process.execPath, ['-e', sweeperOf(path)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
    cwd: tmpdir(),
    windowsHide: true,
  });
  sweeper.on('error', () => {}).unref();
  (sweeper.stdin as Socket).unref();
  // If the folder cannot be removed yet, the sweeper has another try.
  const remove = (): Promise<void> =>
    rm(path, { recursive: true, force: true, maxRetries: 3 }).then(
      () => void sweeper.kill(),
      () => void sweeper.stdin.destroy(),
    );
  return { path, remove };
}
