import { usageError } from '../model/errors.ts';
import { shorten } from '../model/text.ts';
import { parseHttpUrl } from './spelling.ts';

const LOCAL_HOST = /^(?:[^/:]*\.)?localhost(?:[:/]|$)|^127\.\d+\.\d+\.\d+(?:[:/]|$)|^\[::1\]|^0\.0\.0\.0(?:[:/]|$)/i;
/** `https:`, `mailto:` and the like, but not `host:8080` or `user:password@host`. */
const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:(?:\/|(?!\d|.*@))|^mailto:|^https?\/\//i;

/** `text` with any `user:password@` hidden, for messages. */
export const hideCredentials = (text: string): string => text.replace(/(^|\/\/)[^/\s]*:.*@/, '$1***@');

/** Reads a site's address as people type it: a bare `example.com` means https, `localhost:3000` http. */
export function parseSeed(text: string): URL {
  const typed = text.trim();
  const full = HAS_SCHEME.test(typed) ? typed : `${LOCAL_HOST.test(typed) ? 'http' : 'https'}://${typed}`;
  const url = /^[./\\]/.test(typed) ? undefined : parseHttpUrl(full);
  if (url) return url;
  throw usageError(
    `"${shorten(hideCredentials(text))}" is not a web address. Give an http:// or https:// URL, such as https://example.com.`,
  );
}
