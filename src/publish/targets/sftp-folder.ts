import { posix } from 'node:path';
import type { SFTPWrapper, Stats } from 'ssh2';
import { codeOf, messageOf } from '../../model/errors.ts';
import type { Address } from './address.ts';
import { NEW_FILE_MODE, NEW_FOLDER_MODE, type Permissions } from './permissions.ts';
import { chunksOf, type RemoteFolder } from './staged.ts';

/** Runs `action` under the connection's time-out, and turns its error into a message for the user. */
export type Attempt = <Result>(doing: string, action: () => Promise<Result>) => Promise<Result>;

/** The largest write that every server must take. */
const CHUNK_BYTES = 32 * 1024;
const WRITES_IN_FLIGHT = 32;
const NO_SUCH_FILE = '2';
const UNSUPPORTED = '8';

const ask = <Result = void>(send: (done: (error?: Error | null, result?: Result) => void) => void): Promise<Result> =>
  new Promise((resolve, reject) => send((error, result) => (error ? reject(error) : resolve(result as Result))));

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === NO_SUCH_FILE) return undefined;
  throw error;
}

/** Servers in front of object storage have no modes, and only root may give a file away. SFTP's own statuses are numbers. */
async function isGranted(request: Promise<void>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    if (/^\d+$/.test(codeOf(error))) return false;
    throw error;
  }
}

export function sftpFolder(sftp: SFTPWrapper, { name: target, path }: Address, attempt: Attempt): RemoteFolder {
  // As in curl, the path is absolute, and /~ stands for the user's home.
  const folder = path.replace(/^\/~(?=\/|$)/, '.') || '/';
  const pathOf = (name: string): string => posix.join(folder, name);
  const stat = (file: string) => ask<Stats>((done) => sftp.stat(file, done)).catch(unlessMissing);
  const unlink = (file: string) => ask((done) => sftp.unlink(file, done)).catch(unlessMissing);
  const chmod = (file: string, mode: number) => isGranted(ask((done) => sftp.chmod(file, mode, done)));
  const chown = (file: string, uid: number, gid: number) => isGranted(ask((done) => sftp.chown(file, uid, gid, done)));
  let hasFolder = false;

  async function makeFolder(wanted: string): Promise<void> {
    if (wanted === posix.dirname(wanted) || (await stat(wanted))) return;
    await makeFolder(posix.dirname(wanted));
    await ask((done) => sftp.mkdir(wanted, done));
    const mode = (await stat(wanted))?.mode ?? 0;
    // The folder may have inherited more, such as the setgid bit, which is kept.
    if ((mode & NEW_FOLDER_MODE) !== NEW_FOLDER_MODE) await chmod(wanted, (mode & 0o7777) | NEW_FOLDER_MODE);
  }

  async function write(file: string, bytes: Buffer): Promise<void> {
    // A leftover may be read-only, like the file that it was to replace.
    await unlink(file);
    const handle = await ask<Buffer>((done) => sftp.open(file, 'w', NEW_FILE_MODE, done));
    const chunks = chunksOf(bytes, CHUNK_BYTES);
    const writeChunks = async (): Promise<void> => {
      for (const chunk of chunks) {
        await ask((done) => sftp.write(handle, chunk, 0, chunk.length, chunk.byteOffset - bytes.byteOffset, done));
      }
    };
    await Promise.all(Array.from({ length: WRITES_IN_FLIGHT }, writeChunks));
    await ask((done) => sftp.close(handle, done));
  }

  async function permissionsOf(file: string): Promise<Permissions | undefined> {
    const stats = await stat(file);
    const mode = (stats?.mode ?? 0) & 0o777;
    return stats && mode !== 0 ? { mode, owner: String(stats.uid ?? ''), group: String(stats.gid ?? '') } : undefined;
  }

  async function setOwnership(file: string, like: Permissions): Promise<void> {
    const own = await permissionsOf(file);
    if (!own || (own.owner === like.owner && own.group === like.group)) return;
    if (own.owner !== like.owner && (await chown(file, Number(like.owner), Number(like.group)))) return;
    await chown(file, Number(own.owner), Number(like.group));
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
    async write(name, bytes, finalName) {
      if (!hasFolder) await attempt(`make the folder ${target}`, () => makeFolder(folder));
      hasFolder = true;
      await attempt(`write ${finalName} to ${target}`, () => write(pathOf(name), bytes));
    },
    permissionsOf: (name) => attempt(`look for ${name} at ${target}`, () => permissionsOf(pathOf(name))),
    setMode: (name, mode) =>
      attempt(`set the mode of ${name} at ${target}`, async () => void (await chmod(pathOf(name), mode))),
    setOwnership: (name, like) =>
      attempt(`set the group of ${name} at ${target}`, () => setOwnership(pathOf(name), like)),
    rename: (from, to) => attempt(`rename ${from} at ${target}`, () => rename(pathOf(from), pathOf(to))),
    remove: (name) => attempt(`remove ${name} at ${target}`, () => unlink(pathOf(name))),
  };
}
