import { posix } from 'node:path';
import type { SFTPWrapper, Stats } from 'ssh2';
import { codeOf, messageOf } from '../../model/errors.ts';
import type { Address } from './address.ts';
import { chunksOf, type RemoteFolder } from './staged.ts';

/** Runs `action` under the connection's time-out, and turns its error into a message for the user. */
export type Attempt = <Result>(doing: string, action: () => Promise<Result>) => Promise<Result>;

/** The largest write that every server must take. */
const CHUNK_BYTES = 32 * 1024;
const WRITES_IN_FLIGHT = 32;
const NO_SUCH_FILE = '2';
const UNSUPPORTED = '8';
/** The web server, which is often another user, has to read the files. */
const FILE_MODE = 0o644;

const ask = <Result = void>(send: (done: (error?: Error | null, result?: Result) => void) => void): Promise<Result> =>
  new Promise((resolve, reject) => send((error, result) => (error ? reject(error) : resolve(result as Result))));

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === NO_SUCH_FILE) return undefined;
  throw error;
}

export function sftpFolder(sftp: SFTPWrapper, { name: target, path }: Address, attempt: Attempt): RemoteFolder {
  // As in curl, the path is absolute, and /~ stands for the user's home.
  const folder = path.replace(/^\/~(?=\/|$)/, '.') || '/';
  const pathOf = (name: string): string => posix.join(folder, name);
  const stat = (file: string) => ask<Stats>((done) => sftp.stat(file, done)).catch(unlessMissing);
  const unlink = (file: string) => ask((done) => sftp.unlink(file, done)).catch(unlessMissing);
  let hasFolder = false;

  async function makeFolder(wanted: string): Promise<void> {
    if (wanted === posix.dirname(wanted) || (await stat(wanted))) return;
    await makeFolder(posix.dirname(wanted));
    await ask((done) => sftp.mkdir(wanted, done));
  }

  async function write(file: string, bytes: Buffer, mode: number): Promise<void> {
    // A leftover may be read-only, like the file that it was to replace.
    await unlink(file);
    const handle = await ask<Buffer>((done) => sftp.open(file, 'w', FILE_MODE, done));
    const chunks = chunksOf(bytes, CHUNK_BYTES);
    const writeChunks = async (): Promise<void> => {
      for (const chunk of chunks) {
        await ask((done) => sftp.write(handle, chunk, 0, chunk.length, chunk.byteOffset - bytes.byteOffset, done));
      }
    };
    await Promise.all(Array.from({ length: WRITES_IN_FLIGHT }, writeChunks));
    await ask((done) => sftp.close(handle, done));
    // Servers in front of object storage have no modes.
    await ask((done) => sftp.chmod(file, mode & 0o777, done)).catch(() => {});
  }

  async function rename(from: string, to: string): Promise<void> {
    try {
      await ask((done) => sftp.ext_openssh_rename(from, to, done));
    } catch (error) {
      if (codeOf(error) !== UNSUPPORTED && !/does not support/.test(messageOf(error))) throw error;
      await ask((done) => sftp.rename(from, to, done));
    }
  }

  return {
    sizeOf: (name) => attempt(`look for ${name} at ${target}`, async () => (await stat(pathOf(name)))?.size),
    read: (name) =>
      attempt(`read ${name} at ${target}`, () =>
        ask<Buffer>((done) => sftp.readFile(pathOf(name), done)).catch(unlessMissing),
      ),
    async write(name, bytes, like) {
      if (!hasFolder) await attempt(`make the folder ${target}`, () => makeFolder(folder));
      hasFolder = true;
      await attempt(`write ${like} to ${target}`, async () =>
        write(pathOf(name), bytes, (await stat(pathOf(like)))?.mode || FILE_MODE),
      );
    },
    rename: (from, to) => attempt(`rename ${from} at ${target}`, () => rename(pathOf(from), pathOf(to))),
    remove: (name) => attempt(`remove ${name} at ${target}`, () => unlink(pathOf(name))),
  };
}
