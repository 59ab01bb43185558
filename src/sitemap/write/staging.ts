// Safe replacement: a file is written beside its target, and renamed only when it is whole.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { codeOf, describeFileError, failure, type SitetrawlError, usageError } from '../../model/errors.ts';
import { WriterLock, withWriterLock } from './writer-lock.ts';

/** What Windows answers while a web server or a virus scanner has the file open. */
const OPEN_FILE_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_DELAYS_MS = [20, 50, 100, 200, 400, 800, 1500, 2000];

export async function retryWhileOpen(action: () => Promise<void>): Promise<void> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await action();
    } catch (error) {
      if (!OPEN_FILE_CODES.includes(codeOf(error))) throw error;
    }
    await sleep(delayMs);
  }
  return action();
}

function adviceOn(error: unknown, flag: string): string {
  if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') return 'Free some space, and run again.';
  if (process.platform === 'win32' && OPEN_FILE_CODES.includes(codeOf(error)))
    return `Close any program that has the file open, check its permissions, or change ${flag}.`;
  return `Correct that, or change ${flag}.`;
}

export function cannotWrite(path: string, error: unknown, flag: string): SitetrawlError {
  return failure(`Cannot write to ${resolve(path)}: ${describeFileError(error)}. ${adviceOn(error, flag)}`, error);
}

/** A web server is usually another user, so what is new and public is opened to all, whatever the umask. */
type Readers = 'public' | 'private';

const ALL_READ = 0o044;
const ALL_READ_AND_ENTER = 0o055;

function addMode(path: string, bits: number): void {
  const { mode } = statSync(path);
  // Windows and some mounts have no modes to change, and show every bit as set.
  if ((mode & bits) !== bits) chmodSync(path, (mode & 0o7777) | bits);
}

function makeFolder(folder: string, readers: Readers): void {
  const missing: string[] = [];
  for (let path = resolve(folder); !existsSync(path) && path !== dirname(path); path = dirname(path))
    missing.push(path);
  mkdirSync(folder, { recursive: true });
  if (readers === 'public') for (const path of missing) addMode(path, ALL_READ_AND_ENTER);
}

/** Makes `folder`, and checks that a file can be written in it. */
export function checkWritable(folder: string, flag: string, readers: Readers): void {
  try {
    makeFolder(folder, readers);
    new WriterLock(folder).release();
  } catch (error) {
    throw cannotWrite(folder, error, flag);
  }
}

export function checkOutFolder(out: string, flag = '--out', readers: Readers = 'private'): void {
  if (/\.(?:xml|txt|gz|html|json|csv)$/i.test(out) && !existsSync(out))
    throw usageError(`${flag} takes a folder, and ${out} looks like a file. Did you mean ${flag} ${dirname(out)}?`);
  checkWritable(out, flag, readers);
}

/** Writes `chunks` to `path`, and waits until the disk has them. */
export async function stage(
  path: string,
  chunks: Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>,
  gzip = false,
  signal?: AbortSignal,
): Promise<void> {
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

/** The file that `path` resolves to, so that a symbolic link is written through and not replaced. */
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
export async function promote(staged: string, target: string, readers: Readers = 'private'): Promise<void> {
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
  } else if (readers === 'public') addMode(staged, ALL_READ);
  await retryWhileOpen(() => rename(staged, target));
}

/** Replaces one file, or leaves it as it was. */
export async function replaceFile(path: string, chunks: Iterable<string | Uint8Array>): Promise<void> {
  const target = realTarget(path);
  await withWriterLock(dirname(target), async (lock) => {
    const staged = lock.temporaryPath(basename(target));
    await stage(staged, chunks);
    await lock.inTurn(() => promote(staged, target));
  });
}

/** Replaces a public file with what `edit` makes of it, so that two writers both get their changes in. A missing one is empty. */
export async function editFile(path: string, edit: (old: Buffer) => Buffer | string): Promise<void> {
  const target = realTarget(path);
  await withWriterLock(dirname(target), (lock) =>
    lock.inTurn(async () => {
      const staged = lock.temporaryPath(basename(target));
      await stage(staged, [edit(existsSync(target) ? readFileSync(target) : Buffer.alloc(0))]);
      await promote(staged, target, 'public');
    }),
  );
}
