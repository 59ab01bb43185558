import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { Readable, Writable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { type AccessOptions, Client, FTPError } from 'basic-ftp';
import { trustedWith } from '../../fetch/network.ts';
import { usageError } from '../../model/errors.ts';
import { abortable } from './abortable.ts';
import { type Address, passwordFor } from './address.ts';
import type { Connection, Connector } from './connection.ts';
import { DelayedSocket } from './delayed-socket.ts';
import { ftpError } from './ftp-errors.ts';
import { ftpPermissionsOf, setFtpMode } from './ftp-permissions.ts';
import { NEW_FOLDER_MODE } from './permissions.ts';
import { chunksOf, type RemoteFolder, stagedTarget } from './staged.ts';
import type { UploadAccess } from './target.ts';

const IMPLICIT_TLS_PORT = 990;
const CHUNK_BYTES = 64 * 1024;
/** Logging in takes several replies, each with the whole time-out to itself. */
const TIMEOUTS_PER_LOGIN = 3;

const isRefusal = (error: unknown): boolean => error instanceof FTPError && error.code >= 500;
const isUnavailable = (error: unknown): boolean => error instanceof FTPError && error.code === 550;

export function ftpLogin(address: Address, { env, ca }: UploadAccess): AccessOptions {
  const { scheme, name, host, port, user } = address;
  if (!user) throw usageError(`${name} names no user. Write it as ${scheme}://user@${host}/folder.`);
  const password = passwordFor(address, env);
  if (!password && user !== 'anonymous') throw usageError(`${name} needs a password. Set SITETRAWL_UPLOAD_PASSWORD.`);
  if (/[\r\n]/.test(password ?? '')) throw usageError('SITETRAWL_UPLOAD_PASSWORD holds a line break. Remove it.');
  return {
    host,
    port,
    user,
    password,
    secure: scheme === 'ftps' && (port === IMPLICIT_TLS_PORT ? 'implicit' : true),
    secureOptions: {
      rejectUnauthorized: true,
      servername: isIP(host) ? undefined : host,
      ca: trustedWith(ca),
    },
  };
}

export function prepareFtp(address: Address, access: UploadAccess): Connector {
  const login = ftpLogin(address, access);
  return () => connectFtp(address, login, access.timeoutMs);
}

export function connectFtp({ name: target, path }: Address, login: AccessOptions, timeoutMs: number): Connection {
  const client = new Client(timeoutMs);
  const disconnect = new AbortController();
  // As in curl, the path starts at the login's own folder, and a second slash makes it absolute.
  const folderPath = path.slice(1);
  let isInFolder = folderPath === '';

  const attempt = <Result>(doing: string, action: () => Promise<Result>): Promise<Result> =>
    abortable(disconnect.signal, action).catch((error) => {
      throw ftpError(doing, error, login.password);
    });

  async function enter(folder: string): Promise<boolean> {
    try {
      await client.cd(folder);
      return true;
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  }

  async function makeFolder(): Promise<void> {
    if (folderPath.startsWith('/')) await client.cd('/');
    for (const step of folderPath.split('/').filter(Boolean)) {
      if (await enter(step)) continue;
      await client.send(`MKD ${step}`);
      await setFtpMode(client, step, NEW_FOLDER_MODE);
      await client.cd(step);
    }
    isInFolder = true;
  }

  async function sizeOf(name: string): Promise<number | undefined> {
    if (!isInFolder) return undefined;
    try {
      return await client.size(name);
    } catch (error) {
      if (isUnavailable(error)) return undefined;
      if (!isRefusal(error)) throw error;
      // SIZE is an extension, which some servers lack.
      return (await client.list()).find((file) => file.name === name)?.size;
    }
  }

  async function download(name: string): Promise<Buffer | undefined> {
    const size = await sizeOf(name);
    if (size === undefined) return undefined;
    const chunks: Buffer[] = [];
    const write = (chunk: Buffer, _: string, done: () => void): void => {
      chunks.push(chunk);
      done();
    };
    await client.downloadTo(new Writable({ write }), name);
    const bytes = Buffer.concat(chunks);
    if (bytes.length < size) throw new Error('the file did not arrive whole');
    return bytes;
  }

  /** Waits for the TLS handshake. On a resumed session the library does not, and may end a short upload too early. */
  async function* afterHandshake(chunks: Iterable<Buffer>): AsyncGenerator<Buffer> {
    const socket = client.ftp.dataSocket;
    if (socket instanceof TLSSocket && !socket.authorized) await once(socket, 'secureConnect');
    yield* chunks;
  }

  const folder: RemoteFolder = {
    sizeOf: (name) => attempt(`look for ${name} at ${target}`, () => sizeOf(name)),
    read: (name) => attempt(`read ${name} at ${target}`, () => download(name)),
    async write(name, bytes, finalName) {
      if (!isInFolder) await attempt(`make the folder ${target}`, makeFolder);
      await attempt(`write ${finalName} to ${target}`, () =>
        client.uploadFrom(Readable.from(afterHandshake(chunksOf(bytes, CHUNK_BYTES))), name),
      );
    },
    permissionsOf: (name) => attempt(`list ${name} at ${target}`, () => ftpPermissionsOf(client, name)),
    setMode: (name, mode) => attempt(`set the mode of ${name} at ${target}`, () => setFtpMode(client, name, mode)),
    rename: (from, to) => attempt(`rename ${from} at ${target}`, async () => void (await client.rename(from, to))),
    remove: (name) =>
      attempt(`remove ${name} at ${target}`, async () => {
        // DELE answers 550 both for a missing file and for a forbidden one.
        if ((await sizeOf(name)) !== undefined) await client.remove(name);
      }),
  };

  return {
    async open() {
      // The library sets no time-out on the TLS handshake.
      const timer = setTimeout(() => disconnect.abort(new Error('timeout')), timeoutMs * TIMEOUTS_PER_LOGIN);
      await attempt(`log in to ${target}`, () => client.access(login)).finally(() => clearTimeout(timer));
      if (login.secure) client.ftp._newSocket = () => new DelayedSocket(client.ftp.socket) as unknown as Socket;
      isInFolder ||= await attempt(`open ${target}`, () => enter(folderPath));
      return stagedTarget(folder, target);
    },
    close() {
      disconnect.abort(new Error('closed'));
      client.close();
    },
  };
}
