import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBrowser } from '../../../src/fetch/browser/launch.ts';
import { createWorkspace } from '../../support/workspace.js';

test.each([
  ['on Path', 'bin/chrome.exe', undefined],
  ['by its bare name', 'bin/msedge.exe', 'msedge'],
  ['installed for one user', 'user/Google/Chrome/Application/chrome.exe', undefined],
  ['installed for all', 'all/Google/Chrome/Application/chrome.exe', undefined],
])('finds a browser on Windows %s', (_name, path, executable) => {
  const { folder, write } = createWorkspace();
  const file = write(path, '');
  chmodSync(file, 0o755);
  const env = { Path: join(folder, 'bin'), LOCALAPPDATA: join(folder, 'user'), ProgramFiles: join(folder, 'all') };
  expect(findBrowser({ executable, env }, 'win32')).toBe(file);
});
