// Reads the URLs of `explain --list`.
import type { Readable } from 'node:stream';
import { addressOf } from '../../import/lists/addresses.ts';
import { type ListFileOptions, listFileRecords } from '../../import/lists/list-files.ts';
import { withListFile } from '../../import/lists/list-input.ts';
import { Notes, quoted } from '../../import/lists/record.ts';
import { usageError } from '../../model/errors.ts';
import { formatCount } from '../../model/text.ts';

/** The results are held in memory, to be given in the file's order. */
const MAX_URLS = 100_000;

export interface UrlList {
  /** In the file's order, with its repeats. */
  urls: URL[];
  /** What was skipped or changed, each with its line. */
  notes: string[];
}

/** `base` completes the rows that are only a path. */
export function readUrlList(
  input: string | Readable,
  base: string | undefined,
  options: ListFileOptions,
  signal?: AbortSignal,
): Promise<UrlList> {
  if (typeof input === 'string' && /^https?:\/\//i.test(input))
    throw usageError(`--list reads a file, and ${quoted(input)} is a URL. Download it first.`);
  return withListFile(input, signal, async (list) => {
    const notes = new Notes();
    const urls: URL[] = [];
    for await (const records of listFileRecords(list, notes, options)) {
      for (const record of records) urls.push(new URL(addressOf(record, base, notes)));
      if (urls.length > MAX_URLS) {
        const advice = 'Split the list, or check a whole site with sitetrawl audit.';
        throw usageError(`${list.label} is over the limit of ${formatCount(MAX_URLS)} URLs. ${advice}`);
      }
    }
    if (urls.length === 0) throw usageError([`${list.label} has no URL to explain.`, ...notes.list()].join('\n'));
    return { urls, notes: notes.list() };
  });
}
