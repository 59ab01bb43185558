// Gives the input of `build` as a file, since finding the order of a list's dates reads it twice.
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { interruptible } from '../../model/context.ts';
import { describeFileError, failure, SitetrawlError, usageError } from '../../model/errors.ts';
import { isFile } from '../../sitemap/read/folder.ts';
import { fileBytes, type ListFile } from './list-files.ts';
import { quoted } from './record.ts';

/** Calls `use` with the file at a path, or with a temporary copy of a pipe or of standard input. */
export async function withListFile<Result>(
  input: string | Readable,
  signal: AbortSignal | undefined,
  use: (list: ListFile) => Promise<Result>,
): Promise<Result> {
  const isPath = typeof input === 'string';
  const label = isPath ? input : 'standard input';
  if (isPath && /^https?:\/\//i.test(input))
    throw usageError(
      `build reads a file, and ${quoted(input)} is a URL. Download it first, or crawl with: sitetrawl URL`,
    );
  if (isPath && isFile(input)) return use({ path: input, label, folder: dirname(input) });

  let tempFolder: string | undefined;
  const copy = async (): Promise<string> => {
    tempFolder = mkdtempSync(join(tmpdir(), 'sitetrawl-'));
    const path = join(tempFolder, 'input');
    await pipeline(isPath ? fileBytes(input, label) : input, createWriteStream(path), { signal });
    return path;
  };
  try {
    const path = await interruptible({ signal }, copy).catch((error) => {
      if (error instanceof SitetrawlError) throw error;
      throw failure(
        `Cannot copy ${label} to ${tmpdir()}: ${describeFileError(error)}. Set TMPDIR to another folder.`,
        error,
      );
    });
    return await use({ path, label, folder: '.' });
  } finally {
    if (tempFolder) rmSync(tempFolder, { recursive: true, force: true });
  }
}
