import { createRequire } from 'node:module';
import { connect } from 'node:net';
import type { AnyAuthMethod, ServerHostKeyAlgorithm } from 'ssh2';
import type SftpClient from 'ssh2-sftp-client';
import { codeOf, failure, messageOf, type SitetrawlError } from '../../model/errors.ts';
import { loadOptional } from '../../model/optional.ts';
import { abortable } from './abortable.ts';
import { type Address, passwordFor } from './address.ts';
import type { Connection, Connector } from './connection.ts';
import { networkError, quote } from './errors.ts';
import { type HostTrust, hostTrust } from './host-keys.ts';
import { type Attempt, sftpFolder } from './sftp-folder.ts';
import { sshLogins } from './ssh-login.ts';
import { stagedTarget } from './staged.ts';
import type { UploadAccess, UploadTarget } from './target.ts';

interface Plan {
  Client: typeof SftpClient;
  address: Address;
  logins: AnyAuthMethod[];
  trust: HostTrust;
  timeoutMs: number;
  password?: string;
}

export async function prepareSftp(address: Address, access: UploadAccess): Promise<Connector> {
  const { default: Client } = await loadOptional(() => import('ssh2-sftp-client'), 'ssh2-sftp-client', 'SFTP');
  // The key parser is in ssh2. That is a dependency of the SFTP client and not ours, so it is resolved from there.
  const ssh2: typeof import('ssh2') = createRequire(createRequire(import.meta.url).resolve('ssh2-sftp-client'))('ssh2');
  const plan: Plan = {
    Client,
    address,
    logins: sshLogins(address, access, ssh2.utils.parseKey),
    trust: hostTrust(address, access),
    timeoutMs: access.timeoutMs,
    password: passwordFor(address, access.env),
  };
  return () => connectSftp(plan);
}

function connectSftp(plan: Plan): Connection {
  let current: Connection | undefined;
  return {
    async open() {
      const refused: Buffer[] = [];
      for (;;) {
        const refusedBefore = refused.length;
        current = connectOnce(plan, plan.trust.algorithms(refused), refused);
        try {
          return await current.open();
        } catch (error) {
          current.close();
          const [first] = refused;
          if (!first) throw error;
          if (refused.length > refusedBefore && plan.trust.algorithms(refused).length > 0) continue;
          const isOutOfKeys = refused.length > refusedBefore || /no matching host key/.test(messageOf(error));
          throw isOutOfKeys ? plan.trust.errorFor(first) : error;
        }
      }
    },
    close: () => current?.close(),
  };
}

/** One TCP connection. A host key that it does not trust is added to `refused`. */
function connectOnce(plan: Plan, serverHostKey: ServerHostKeyAlgorithm[], refused: Buffer[]): Connection {
  const { Client, address, logins, trust, timeoutMs, password } = plan;
  const disconnect = new AbortController();
  const sock = connect({ host: address.host, port: address.port, noDelay: true });
  const drop = (cause: unknown): void => {
    disconnect.abort(cause);
    sock.destroy();
  };
  const dropAs = (code: string) => () => drop(Object.assign(new Error(code), { code }));
  sock.on('error', drop).on('timeout', dropAs('ETIMEDOUT'));
  sock.on('end', dropAs('ECONNRESET')).on('close', dropAs('ECONNRESET'));
  // Without callbacks of its own, the client writes to the terminal.
  const client = new Client('sftp', {});
  client.on('error', drop);

  const attempt: Attempt = async (doing, action) => {
    sock.setTimeout(timeoutMs);
    try {
      return await abortable(disconnect.signal, action);
    } catch (error) {
      throw sftpError(doing, error, password);
    } finally {
      sock.setTimeout(0);
    }
  };

  function hostVerifier(key: Buffer): boolean {
    if (trust.accepts(key)) return true;
    refused.push(key);
    return false;
  }

  async function open(): Promise<UploadTarget> {
    const options = { sock, username: address.user, hostVerifier, algorithms: { serverHostKey }, readyTimeout: 0 };
    const sftp = await attempt(`log in to ${address.name}`, () =>
      client.connect({ ...options, authHandler: [...logins] }),
    );
    return stagedTarget(sftpFolder(sftp, address, attempt), address.name);
  }

  return { open, close: dropAs('ECONNRESET') };
}

function sftpError(doing: string, error: unknown, password?: string): SitetrawlError {
  const said = quote(messageOf(error), password);
  const level = (error as { level?: string }).level;
  const permanent = (cause: string): SitetrawlError => failure(`Could not ${doing}: ${cause}.`);
  if (level === 'client-authentication' || /authentication failures/i.test(said)) {
    return permanent('the server refused the login. Check the user name, and --ssh-key or SITETRAWL_UPLOAD_PASSWORD');
  }
  if (level === 'agent') return permanent(`the SSH agent failed (${said}). Check SSH_AUTH_SOCK, or give --ssh-key`);
  if (level === 'handshake') return permanent(`the server offers no safe method (${said}). Tell its administrator`);
  if (/subsystem|SFTP session/i.test(said))
    return permanent('the server offers SSH but not SFTP. Ask for it to be enabled');
  // SFTP's error codes are numbers, while network errors have names such as ECONNRESET.
  if (level === undefined && /^\d+$/.test(codeOf(error))) {
    return permanent(`the server said "${said}". Check the path, this user's rights in it, and the space left`);
  }
  return networkError(doing, error, password);
}
