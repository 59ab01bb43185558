// Opens an upload target of any kind, with retries.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseAddress } from './address.ts';
import type { Connector } from './connection.ts';
import { TransientError } from './errors.ts';
import type { UploadAccess, UploadTarget } from './target.ts';

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;

/** The URL without any secret, for messages and as a key in the state. */
export function targetName(url: string): string {
  try {
    return parseAddress(url).name;
  } catch {
    // There is no telling which part of a malformed URL is the password.
    return 'the --upload URL';
  }
}

/** Each protocol's library is loaded only by a run that uses it. */
async function prepare(url: string, access: UploadAccess): Promise<Connector> {
  const address = parseAddress(url);
  if (address.scheme === 's3') return (await import('./s3.ts')).prepareS3(address, access);
  if (address.scheme === 'sftp') return (await import('./sftp.ts')).prepareSftp(address, access);
  return (await import('./ftp.ts')).prepareFtp(address, access);
}

/** Throws a usage error for whatever can be seen to be wrong without a connection. */
export async function checkTarget(url: string, access: UploadAccess): Promise<void> {
  await prepare(url, access);
}

/**
 * Connects, runs `work` and closes. After a transient error it does all three again, so `work` must be safe
 * to repeat.
 */
export async function withTarget<Result>(
  url: string,
  access: UploadAccess,
  work: (target: UploadTarget) => Promise<Result>,
): Promise<Result> {
  const { signal, retries } = access;
  const connect = await prepare(url, access);
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    const { open, close } = connect();
    signal?.addEventListener('abort', close);
    try {
      return await work(await open());
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof TransientError) || attempt >= retries) throw error;
    } finally {
      signal?.removeEventListener('abort', close);
      close();
    }
    await sleep(Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** attempt), undefined, { signal });
  }
}
