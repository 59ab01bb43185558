// Which files in the output folder are ours to remove. A name alone proves nothing: sitemap-2024.xml may be the user's.
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ENTRY_NAMES, type FileNames, isPartName } from '../names.ts';
import { ownPartsOf } from '../read/existing.ts';
import { promote, retryWhileOpen, stage } from './staging.ts';
import type { WriterLock } from './writer-lock.ts';

/** Lists our files while a split sitemap is being replaced, so that a run killed midway orphans none. */
const JOURNAL = '.sitetrawl-parts';

/** Our parts in the old index, and the files that the new ones replace. */
export async function ownedFiles(folder: string, names: FileNames): Promise<string[]> {
  const entryFiles = [names.whole, names.index].filter((name) => existsSync(join(folder, name)));
  return [...entryFiles, ...(await ownPartsOf(folder, names))];
}

export function readJournal(folder: string): string[] {
  const file = join(folder, JOURNAL);
  const names = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return names.filter((name) => isPartName(name) || ENTRY_NAMES.includes(name));
}

export async function writeJournal(folder: string, names: string[], lock: WriterLock): Promise<void> {
  const staged = lock.temporaryPath(JOURNAL);
  await stage(staged, [names.join('\n')]);
  await promote(staged, join(folder, JOURNAL));
}

export async function removeLeftovers(folder: string, names: string[]): Promise<void> {
  // An index goes before its parts, so that it never names a missing one.
  const ordered = [...names.filter((name) => !isPartName(name)), ...names.filter(isPartName)];
  for (const name of [...ordered, JOURNAL]) await retryWhileOpen(() => rm(join(folder, name), { force: true }));
}
