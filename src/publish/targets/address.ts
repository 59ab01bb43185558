// Reads an upload URL. It may hold a password, so no message repeats it.
import { usageError } from '../../model/errors.ts';

const DEFAULT_PORTS = { ftp: 21, ftps: 21, sftp: 22, s3: 0 };

export interface Address {
  scheme: keyof typeof DEFAULT_PORTS;
  /** The URL without its password. */
  name: string;
  /** A host name, an IP address without brackets, or a bucket. */
  host: string;
  port: number;
  user: string;
  password?: string;
  /** Unescaped, with its first slash and without a last one. */
  path: string;
}

const isScheme = (scheme: string): scheme is Address['scheme'] => Object.hasOwn(DEFAULT_PORTS, scheme);

/** A bare `/`, `?` or `#` in a password makes its first half look like a port and the rest like a path. */
const MISREAD_PASSWORD = /^[^/]*\/\/(?:[^/?#]*:|(?=.*:.*@))[^/?#]*[/?#].*@/s;

export function parseAddress(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const scheme = /^\w+(?=:\/\/)/.exec(text)?.[0].toLowerCase() ?? '';
  if (!isScheme(scheme)) {
    throw usageError(
      '--upload takes a URL that starts with ftp://, ftps://, sftp:// or s3://, such as sftp://me@example.com/var/www.',
    );
  }
  if (!url?.hostname || url.search || url.hash || MISREAD_PASSWORD.test(text)) throw malformed(scheme);
  if (scheme === 's3' && (url.username || url.password || url.port)) {
    throw usageError(
      'An S3 address is s3://bucket/prefix. Keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and a server in --s3-endpoint.',
    );
  }
  const path = url.pathname.replace(/\/+$/, '');
  return {
    scheme,
    name: `${scheme}://${url.username && `${url.username}@`}${url.host.toLowerCase()}${path}`,
    host: url.hostname.replace(/^\[|\]$/g, '').toLowerCase(),
    port: Number(url.port || DEFAULT_PORTS[scheme]),
    user: decode(url.username, scheme),
    password: decode(url.password, scheme) || undefined,
    path: decode(path, scheme),
  };
}

function decode(part: string, scheme: string): string {
  try {
    if (!/%(?:0[0ad])/i.test(part)) return decodeURIComponent(part);
  } catch {
    // A stray % gets the same advice as an escaped line break.
  }
  throw malformed(scheme);
}

const malformed = (scheme: string): Error =>
  usageError(
    scheme === 's3'
      ? 'The --upload URL is not of the form s3://bucket/prefix.'
      : `The --upload URL is not of the form ${scheme}://user@host/folder. Put the password in SITETRAWL_UPLOAD_PASSWORD, and write @ ? # % in a name as %40 %3F %23 %25.`,
  );

export const passwordFor = (address: Address, env: Record<string, string | undefined>): string | undefined =>
  address.password ?? (env.SITETRAWL_UPLOAD_PASSWORD || undefined);
