// Reads a list from disk. If it is a sitemap index, its parts are read from the same folder.
import { createReadStream } from 'node:fs';
import { basename, join, normalize } from 'node:path';
import { unescape as unescapeName } from 'node:querystring';
import { describeFileError, usageError } from '../../model/errors.ts';
import { fileNameOf } from '../../sitemap/names.ts';
import { isFile } from '../../sitemap/read/folder.ts';
import { type FollowResult, walkSitemaps } from '../../sitemap/read/walk.ts';
import { fallbackWarning } from '../../text/text-decoder.ts';
import { errorAt, type ListRecord, type Notes, quoted } from './record.ts';
import { listRecords } from './records.ts';
import type { PartHandler } from './sitemap-list.ts';

export interface ListFile {
  path: string;
  /** How messages name the file. */
  label: string;
  /** Where the parts lie, if it is an index. */
  folder: string;
}

export interface ListFileOptions {
  readAs?: 'list' | 'csv';
  encoding?: string;
  warn(message: string): void;
}

export async function* fileBytes(path: string, label: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw usageError(`Cannot read ${label}: ${describeFileError(error)}. Name a file, or - for standard input.`);
  }
}

/** A downloaded part may have been saved under its unescaped name, or unpacked. */
function partPath(url: string, folder: string): string | undefined {
  const name = fileNameOf(url);
  const names = [name, unescapeName(name), name.replace(/\.gz$/, '')];
  return names.map((each) => join(folder, basename(each))).find(isFile);
}

function whyNotRead(part: FollowResult, url: string, folder: string): string {
  if (part.status === 'not-found')
    return `the index lists ${quoted(url)}, but there is no ${join(folder, fileNameOf(url))}. Put the part there.`;
  if (part.status === 'over-limit') return 'the index lists more parts than the protocol allows. Split it.';
  return `${quoted(url)} leads to ${part.name} a second time. Remove the entry, or rename its part.`;
}

/** Yields the records of `list` in batches, and then those of its parts. */
export async function* listFileRecords(
  list: ListFile,
  notes: Notes,
  { readAs, encoding, warn }: ListFileOptions,
): AsyncGenerator<ListRecord[]> {
  const firstPath = normalize(list.path);
  const labelOf = (path: string): string => (path === firstPath ? list.label : path);
  const source = {
    open: (path: string) => ({ bytes: fileBytes(path, labelOf(path)) }),
    locate: (url: string) => partPath(url, list.folder),
  };
  for await (const file of walkSitemaps([firstPath], source)) {
    const label = labelOf(file.name);
    const onPart: PartHandler = (url, place) => {
      const part = file.follow(url);
      if (part.status !== 'queued') throw errorAt(place, whyNotRead(part, url, list.folder));
    };
    yield* listRecords(file.opened.bytes, {
      label,
      notes,
      readAs: file.index === undefined ? readAs : 'list',
      decoding: { encoding, onFallback: () => warn(fallbackWarning(label)) },
      onPart,
    });
  }
}
