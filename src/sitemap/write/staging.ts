// Safe replacement: a file is written beside its target, and renamed only when it is whole.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { codeOf, failure, fileFault, type SitetrawlError, usageError } from '../../model/errors.ts';

export const STAGING_SUFFIX = '.sitetrawl-tmp';

export const stagingPathOf = (target: string): string => join(dirname(target), `.${basename(target)}${STAGING_SUFFIX}`);

export function cannotWrite(path: string, error: unknown, flag: string): SitetrawlError {
  const isFull = codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT';
  return failure(
    `Cannot write to ${resolve(path)}: ${fileFault(error)}. ${isFull ? 'Free some space, and run again.' : `Correct that, or change ${flag}.`}`,
    error,
  );
}

/** Makes `folder`, and checks that a file can be written in it. */
export function checkWritable(folder: string, flag: string): void {
  const probe = stagingPathOf(join(folder, `probe-${process.pid}`));
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(probe, '');
    rmSync(probe, { force: true });
  } catch (error) {
    throw cannotWrite(folder, error, flag);
  }
}

export function checkOutFolder(out: string): void {
  if (/\.(?:xml|txt|gz|html|json|csv)$/i.test(out) && !existsSync(out))
    throw usageError(`--out takes a folder, and ${out} looks like a file. Did you mean --out ${dirname(out)}?`);
  checkWritable(out, '--out');
}

/** Writes `chunks` to `path`, and waits until the disk has them. */
export async function stage(
  path: string,
  chunks: Iterable<string | Uint8Array>,
  gzip = false,
  signal?: AbortSignal,
): Promise<void> {
  rmSync(path, { force: true });
  const file = createWriteStream(path, { flags: 'wx' });
  await (gzip ? pipeline(chunks, createGzip(), file, { signal }) : pipeline(chunks, file, { signal }));
  const handle = await open(path, 'r+');
  await handle.sync().finally(() => handle.close());
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** What `path` stands for, so that a symbolic link is written through and not replaced. */
export function realTarget(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    try {
      // A link to a file that is yet to be made.
      return resolve(realpathSync(dirname(path)), readlinkSync(path));
    } catch {
      return path;
    }
  }
}

/**
 * Puts a staged file in the place of `target`, with its mode and owner. An equal file is left alone, and
 * keeps its modification time.
 */
export async function promote(staged: string, target: string): Promise<void> {
  const old = statSync(target, { throwIfNoEntry: false });
  if (old?.isFile()) {
    if (old.size === statSync(staged).size && (await digestOf(staged)) === (await digestOf(target))) {
      rmSync(staged);
      return;
    }
    try {
      chownSync(staged, old.uid, old.gid);
    } catch {
      // Only root may change a file's owner.
    }
    chmodSync(staged, old.mode & 0o777);
  }
  renameSync(staged, target);
}

/** Replaces one file, or leaves it as it was. */
export async function replaceFile(path: string, chunks: Iterable<string | Uint8Array>): Promise<void> {
  const target = realTarget(path);
  const staged = stagingPathOf(target);
  try {
    await stage(staged, chunks);
    await promote(staged, target);
  } finally {
    rmSync(staged, { force: true });
  }
}
