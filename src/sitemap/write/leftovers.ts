// Which files in the output folder are ours to remove. A name alone proves nothing: sitemap-2024.xml may be the user's.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_NAMES, type FileNames, fileNameOf, PART_NAME } from '../names.ts';
import { partUrlsOf } from '../read/existing.ts';
import { replaceFile, STAGING_SUFFIX } from './staging.ts';

/** Lists our files while a split sitemap is being replaced, so that a run killed midway orphans none. */
const JOURNAL = '.sitetrawl-parts';

/** The parts that the old index names, as far as they run from 1 without a gap, and the files that the new ones replace. */
export async function ownedFiles(folder: string, names: FileNames): Promise<string[]> {
  const named = new Set((await partUrlsOf(folder, names.index)).map(fileNameOf));
  const owned = [names.whole, names.index].filter((name) => existsSync(join(folder, name)));
  for (let number = 1; named.has(names.part(number)); number++) owned.push(names.part(number));
  return owned;
}

export function readJournal(folder: string): string[] {
  const file = join(folder, JOURNAL);
  const names = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return names.filter((name) => PART_NAME.test(name) || ENTRY_NAMES.includes(name));
}

export const writeJournal = (folder: string, names: string[]): Promise<void> =>
  replaceFile(join(folder, JOURNAL), [names.join('\n')]);

export function removeLeftovers(folder: string, names: string[]): void {
  // An index goes before its parts, so that it never names a missing one.
  const ordered = [...names.filter((name) => !PART_NAME.test(name)), ...names.filter((name) => PART_NAME.test(name))];
  for (const name of [...ordered, JOURNAL]) rmSync(join(folder, name), { force: true });
}

/** Removes the half-written sitemap files of this run or of a killed one. */
export function removeStaged(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (/^\.+(?:site|probe-)/.test(name) && name.endsWith(STAGING_SUFFIX)) rmSync(join(folder, name), { force: true });
  }
}
