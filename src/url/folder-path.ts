// Tells a folder on disk from a web address, where either may name the site.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, usageError } from '../model/errors.ts';
import { parseSeed } from './seed.ts';

/** `.`, `./dist`, `../dist`, `/srv/www`, `~/www`, `C:\www` or a file URL. A bare `dist` could be a host's name. */
const FOLDER_PATH = /^(?:(?:\.{1,2}|~)(?:[/\\]|$)|\/(?!\/)|[a-z]:[/\\]|file:\/\/)/i;

export const isFolderPath = (source: string): boolean => FOLDER_PATH.test(source.trim());

/** The absolute path that `source` names, as seen from the folder `base`. */
export function folderPathOf(source: string, base = '.'): string {
  const typed = source.trim();
  if (!/^file:/i.test(typed)) return resolve(base, typed.replace(/^~/, homedir));
  try {
    return fileURLToPath(typed);
  } catch (error) {
    throw usageError(`${typed} names no folder on this machine (${messageOf(error)}). Give a path, such as ./dist.`);
  }
}

/** Where the crawl of a site starts. A folder stands for the site at its public address. */
export function seedOf(source: string, { publicUrl }: { publicUrl?: string }): URL {
  if (!isFolderPath(source)) return parseSeed(source);
  if (publicUrl !== undefined) return new URL(`${publicUrl}/`);
  throw usageError(
    `${source} is a folder, and a folder does not say where it is published. Add --public-url, such as --public-url https://example.com.`,
  );
}
