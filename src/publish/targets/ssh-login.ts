// The ways to log in to an SSH server, in the order in which they are tried.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { AnyAuthMethod, ParsedKey, utils } from 'ssh2';
import { describeFileError, usageError } from '../../model/errors.ts';
import { type Address, passwordFor } from './address.ts';
import type { UploadAccess } from './target.ts';

type ParseKey = typeof utils.parseKey;

const DEFAULT_KEYS = ['id_ed25519', 'id_ecdsa', 'id_rsa'];

export const sshFile = (env: UploadAccess['env'], name: string): string => join(env.HOME || homedir(), '.ssh', name);

function readKey(path: string, passphrase: string | undefined, parseKey: ParseKey): ParsedKey {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw usageError(`Could not read the --ssh-key file ${path}: ${describeFileError(error)}.`);
  }
  const key = parseKey(bytes, passphrase);
  if (key instanceof Error && /passphrase/i.test(key.message)) {
    throw usageError(
      passphrase
        ? `SITETRAWL_SSH_PASSPHRASE does not unlock ${path}. Check it.`
        : `${path} is locked. Put its passphrase in SITETRAWL_SSH_PASSPHRASE, or use an SSH agent.`,
    );
  }
  if (key instanceof Error || !key?.isPrivateKey()) {
    throw usageError(`${path} is not a private key in OpenSSH's format. Give --ssh-key the file without ".pub".`);
  }
  return key;
}

export function sshLogins(address: Address, { env, sshKey }: UploadAccess, parseKey: ParseKey): AnyAuthMethod[] {
  const { name, host, user: username } = address;
  if (!username) throw usageError(`${name} names no user. Write it as sftp://user@${host}/folder.`);
  const password = passwordFor(address, env);
  const logins: AnyAuthMethod[] = [];
  const addKey = (path: string): void => {
    logins.push({ type: 'publickey', username, key: readKey(path, env.SITETRAWL_SSH_PASSPHRASE, parseKey) });
  };

  if (sshKey) addKey(sshKey);
  if (password) {
    logins.push(
      { type: 'password', username, password },
      {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, answer) => answer(prompts.map(() => password)),
      },
    );
  }
  if (sshKey) return logins;
  for (const file of DEFAULT_KEYS) {
    try {
      addKey(sshFile(env, file));
    } catch {
      // Most are missing, and a locked one may be in the agent.
    }
  }
  // Last, because an agent that is gone ends the attempt.
  if (env.SSH_AUTH_SOCK) logins.push({ type: 'agent', username, agent: env.SSH_AUTH_SOCK });
  if (logins.length > 0) return logins;
  throw usageError(`${name} needs a login. Give --ssh-key, start an SSH agent, or set SITETRAWL_UPLOAD_PASSWORD.`);
}
