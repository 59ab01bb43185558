import { usageError } from '../model/errors.ts';
import { shorten } from '../model/text.ts';
import { isLocalHost } from './address.ts';
import { parseHttpUrl } from './normalise.ts';

/** `https:`, `mailto:` and the like, but not `host:8080` or `user:password@host`. */
const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:(?:\/|(?!\d|.*@))|^mailto:|^https?\/\//i;

/** `user@` or `user:password@`, after `//` or with no scheme. A mistyped password may hold a slash. */
const CREDENTIALS = /(^(?![a-z][a-z0-9+.-]*:\/\/)|\/\/)[^/\s:]*(?::.*)?@/i;

/** `text` with any `user:password@` hidden, for messages. */
export const hideCredentials = (text: string): string => text.replace(CREDENTIALS, '$1***@');

const schemeFor = (bare: string): string =>
  isLocalHost(parseHttpUrl(`http://${bare}`)?.hostname ?? '') ? 'http' : 'https';

/** Reads a site's address as people type it: a bare `example.com` means https, `localhost:3000` http. */
export function parseSeed(text: string): URL {
  const typed = text.trim();
  const full = HAS_SCHEME.test(typed) ? typed : `${schemeFor(typed)}://${typed}`;
  const url = /^[./\\]/.test(typed) ? undefined : parseHttpUrl(full);
  if (url) return url;
  throw usageError(
    `"${shorten(hideCredentials(text))}" is not a web address. Give an http:// or https:// URL, such as https://example.com.`,
  );
}
