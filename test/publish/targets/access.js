import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect } from 'vitest';
import { withServices } from '../../../src/fetch/services.ts';
import { withTarget } from '../../../src/publish/targets/open.ts';
import { scratchFolder } from '../../support/upload-servers.js';

export const filesOf = (contents) =>
  Object.entries(contents).map(([name, content]) => ({ name, read: () => Buffer.from(content) }));

export const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));

/** Runs `work` at a server, with an empty home folder unless `more.env` names one. */
export function at(server, work, more = {}) {
  const access = { timeoutMs: 10_000, retries: 0, ...server.access, ...more };
  const env = { HOME: scratchFolder(), ...server.access?.env, ...more.env };
  return withServices(
    { retries: access.retries, header: [], timeout: 30 },
    { env: {}, signal: access.signal },
    (call) => withTarget(server.url, { call, ...access, env }, work),
  );
}

export const upload = (server, contents, more) => at(server, (target) => target.replace(filesOf(contents)), more);

/** Every secret in these tests holds "s3cret". */
export async function expectError(promise, pattern, code = 'failed') {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'SitetrawlError', code, message: expect.stringMatching(pattern) });
  expect(inspect(error)).not.toContain('s3cret');
}
