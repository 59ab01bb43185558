// Reports have everyday names such as pages.csv, so a file is replaced only if it opens as ours do.
import { statSync } from 'node:fs';
import { failure } from '../model/errors.ts';
import { openingOf } from '../sitemap/read/existing.ts';
import { cannotWrite } from '../sitemap/write/staging.ts';

const OPENING_BYTES = 4096;

/** Tells from a file's opening whether some release of sitetrawl wrote it. */
export type Recogniser = (opening: string) => boolean;

/** An empty file holds nothing to lose, and a shell's `>` makes one. */
export function requireOurs(path: string, isOurs: Recogniser, flag: string): void {
  let opening: string;
  try {
    opening = statSync(path, { throwIfNoEntry: false })?.isFile() ? openingOf(path, OPENING_BYTES) : '';
  } catch (error) {
    throw cannotWrite(path, error, flag);
  }
  if (opening !== '' && !isOurs(opening))
    throw failure(
      `${path} is not a report as sitetrawl wrote it, and was left as it is. Rename it, or change ${flag}.`,
    );
}
