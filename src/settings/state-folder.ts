import { homedir, platform } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Environment } from '../model/context.ts';

/** Where this platform keeps a program's state. */
export function defaultStateFolder(env: Environment): string {
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return join(env.XDG_STATE_HOME, 'sitetrawl');
  if (platform() === 'win32') return join(env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'sitetrawl');
  if (platform() === 'darwin') return join(homedir(), 'Library', 'Application Support', 'sitetrawl');
  return join(homedir(), '.local', 'state', 'sitetrawl');
}
