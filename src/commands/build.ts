// Writes a sitemap from a file or a stream, with no crawl.
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { unescape as unescapeName } from 'node:querystring';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { listEntries } from '../import/lists/entries.ts';
import { faultAt, type ListRecord, Notes, type Place, quoted } from '../import/lists/record.ts';
import { listRecords } from '../import/lists/records.ts';
import { type Context, interruptible } from '../model/context.ts';
import type { SitemapEntry } from '../model/entry.ts';
import { failure, fileFault, SitetrawlError, usageError } from '../model/errors.ts';
import type { LIST_OPTIONS } from '../settings/file-commands.ts';
import type { ValuesOf } from '../settings/option.ts';
import type { FileSettings } from '../settings/options.ts';
import { fileNameOf } from '../sitemap/names.ts';
import { type WriteResult, writeEntries } from '../sitemap/write/write-sitemap.ts';

export type BuildSettings = FileSettings & ValuesOf<typeof LIST_OPTIONS>;

export interface BuildResult extends WriteResult {
  /** How many entries repeated an earlier URL. */
  repeats: number;
  /** What was skipped or changed, each with its line. */
  notes: string[];
}

interface ListFile {
  path: string;
  label: string;
  /** Where the parts lie, if it is an index. */
  folder: string;
}

const cannotRead = (label: string, error: unknown): Error =>
  usageError(`Cannot read ${label}: ${fileFault(error)}. Name a file, or - for standard input.`);

async function* bytesOf({ path, label }: ListFile): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw cannotRead(label, error);
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function partPath(url: string, folder: string, place: Place): string {
  const name = fileNameOf(url);
  const names = [name, unescapeName(name), name.replace(/\.gz$/, '')];
  const path = names.map((each) => join(folder, basename(each))).find(isFile);
  if (path) return path;
  throw faultAt(place, `the index lists ${quoted(url)}, but there is no ${join(folder, name)}. Put the part there.`);
}

function recordsIn(file: ListFile, notes: Notes, readAs: BuildSettings['readAs'], seen = new Set<string>()) {
  seen.add(resolve(file.path));
  async function* readPart(url: string, place: Place): AsyncGenerator<ListRecord[]> {
    const path = partPath(url, file.folder, place);
    if (seen.has(resolve(path)))
      throw faultAt(place, `${quoted(url)} leads to ${path} a second time. Remove the entry, or rename its part.`);
    yield* recordsIn({ path, label: path, folder: file.folder }, notes, 'list', seen);
  }
  return listRecords(bytesOf(file), { label: file.label, notes, readAs, readPart });
}

async function buildFrom(file: ListFile, settings: BuildSettings, context: Context): Promise<BuildResult> {
  const notes = new Notes();
  let read = 0;
  async function* batches(): AsyncGenerator<SitemapEntry[]> {
    for await (const batch of listEntries((into) => recordsIn(file, into, settings.readAs), settings, notes)) {
      read += batch.length;
      yield batch;
    }
    if (read === 0)
      throw usageError([`${file.label} has no URL to list, so nothing was written.`, ...notes.list()].join('\n'));
  }
  const result = await writeEntries(batches(), settings, context);
  return { ...result, repeats: read - result.listed, notes: notes.list() };
}

/** Builds from the file at a path, or from a stream that is standard input. */
export async function runBuild(
  input: string | Readable,
  settings: BuildSettings,
  context: Context,
): Promise<BuildResult> {
  const isPath = typeof input === 'string';
  const label = isPath ? input : 'standard input';
  if (isPath && /^https?:\/\//i.test(input))
    throw usageError(
      `build reads a file, and ${quoted(input)} is a URL. Download it first, or crawl with: sitetrawl URL`,
    );
  if (isPath && isFile(input)) return buildFrom({ path: input, label, folder: dirname(input) }, settings, context);

  // Settling the order of dates reads a list twice, which a pipe does not allow.
  let scratch: string | undefined;
  try {
    const copy = async (): Promise<string> => {
      scratch = mkdtempSync(join(tmpdir(), 'sitetrawl-'));
      const path = join(scratch, 'input');
      const source = isPath ? bytesOf({ path: input, label, folder: '.' }) : input;
      await pipeline(source, createWriteStream(path), { signal: context.signal });
      return path;
    };
    const path = await interruptible(context, copy).catch((error) => {
      if (error instanceof SitetrawlError) throw error;
      throw failure(`Cannot copy ${label} to ${tmpdir()}: ${fileFault(error)}. Set TMPDIR to another folder.`, error);
    });
    return await buildFrom({ path, label, folder: '.' }, settings, context);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
