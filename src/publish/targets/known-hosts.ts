// Reads OpenSSH's known_hosts format, as sshd(8) describes it.
import { createHash, createHmac } from 'node:crypto';

export interface KnownKeys {
  trusted: Buffer[];
  revoked: Buffer[];
}

export const fingerprintOf = (key: Buffer): string =>
  `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;

/** A key starts with the name of its type, behind that name's length. */
export const typeOfKey = (key: Buffer): string =>
  key.length < 4 ? '' : key.toString('latin1', 4, 4 + key.readUInt32BE(0));

function matchesPattern(pattern: string, name: string): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`, 'i').test(name);
}

function namesHost(field: string, name: string): boolean {
  if (field.startsWith('|1|')) {
    const [salt = '', hash] = field.slice(3).split('|');
    return createHmac('sha1', Buffer.from(salt, 'base64')).update(name).digest('base64') === hash;
  }
  const matching = field.split(',').filter((pattern) => matchesPattern(pattern.replace(/^!/, ''), name));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

export function knownKeysOf(text: string, host: string, port: number): KnownKeys {
  const name = port === 22 ? host : `[${host}]:${port}`;
  const keys: KnownKeys = { trusted: [], revoked: [] };
  for (const line of text.split('\n')) {
    const fields = line.trim().split(/\s+/);
    const marker = fields[0]?.startsWith('@') ? fields.shift() : undefined;
    const [hosts = '', , key] = fields;
    if (!key || hosts.startsWith('#')) continue;
    // A revoked key is never trusted, whichever host its line names.
    if (marker === '@revoked') keys.revoked.push(Buffer.from(key, 'base64'));
    else if (!marker && namesHost(hosts, name)) keys.trusted.push(Buffer.from(key, 'base64'));
  }
  return keys;
}
