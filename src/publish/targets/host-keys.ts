// Decides whether an SSH server is the one that the user means.
import { readFileSync } from 'node:fs';
import type { ServerHostKeyAlgorithm } from 'ssh2';
import { describeFileError, failure, type SitetrawlError, usageError } from '../../model/errors.ts';
import type { Address } from './address.ts';
import { fingerprintOf, knownKeysOf, typeOfKey } from './known-hosts.ts';
import { sshFile } from './ssh-login.ts';
import type { UploadAccess } from './target.ts';

const SYSTEM_KNOWN_HOSTS = '/etc/ssh/ssh_known_hosts';
const ALGORITHMS: ServerHostKeyAlgorithm[] = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
  'ssh-rsa',
];

const keyTypeOf = (algorithm: string): string => (algorithm.startsWith('rsa-') ? 'ssh-rsa' : algorithm);

export interface HostTrust {
  /** What to ask the server for, best first, after it showed the keys in `refused`. Empty when nothing is left to try. */
  algorithms(refused: Buffer[]): ServerHostKeyAlgorithm[];
  accepts(key: Buffer): boolean;
  errorFor(refused: Buffer): SitetrawlError;
}

function readKnownHosts({ knownHosts, env }: UploadAccess): string {
  const read = (path: string): string => {
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      if (!knownHosts) return '';
      throw usageError(`Could not read the --known-hosts file ${path}: ${describeFileError(error)}.`);
    }
  };
  return (knownHosts ? [knownHosts] : [sshFile(env, 'known_hosts'), SYSTEM_KNOWN_HOSTS]).map(read).join('\n');
}

export function hostTrust({ name, host, port }: Address, access: UploadAccess): HostTrust {
  const pinned = access.hostKey?.trim().replace(/=$/, '');
  if (pinned !== undefined && !/^SHA256:[A-Za-z0-9+/]{43}$/.test(pinned)) {
    throw usageError('--host-key takes a fingerprint as "ssh-keygen -l" prints it: SHA256: and 43 more characters.');
  }
  const { trusted, revoked } = knownKeysOf(readKnownHosts(access), host, port);
  const isRevoked = (key: Buffer): boolean => revoked.some((each) => each.equals(key));
  const ofTypes = (keys: Buffer[]) => (algorithm: string) => keys.map(typeOfKey).includes(keyTypeOf(algorithm));

  return {
    algorithms(refused) {
      // A fingerprint does not say which of the server's keys it is of, so each type is asked for in turn.
      if (pinned) return ALGORITHMS.filter((algorithm) => !ofTypes(refused)(algorithm));
      return refused.length > 0 ? [] : [...new Set([...ALGORITHMS.filter(ofTypes(trusted)), ...ALGORITHMS])];
    },
    accepts: (key) =>
      !isRevoked(key) && (pinned ? fingerprintOf(key) === pinned : trusted.some((each) => each.equals(key))),
    errorFor(key) {
      const fingerprint = fingerprintOf(key);
      const shown = `The host key of ${name} is ${fingerprint}`;
      if (isRevoked(key))
        return failure(`${shown}, which known_hosts marks as revoked. Tell the server's administrator.`);
      if (!pinned && trusted.length === 0) {
        return failure(
          `${shown}, and known_hosts does not list this host. If your provider confirms that fingerprint, add --host-key ${fingerprint}`,
        );
      }
      const source = pinned ? '--host-key' : 'known_hosts';
      return failure(
        `${shown}, which is not the one in ${source}. Someone may be posing as the server. If your provider confirms the new key, correct ${source}.`,
      );
    },
  };
}
