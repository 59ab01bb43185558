// Normalises paths and queries, so that equal URLs are equal strings.
import { isIgnoredParam } from './ignored-params.ts';

const UNRESERVED = /[A-Za-z0-9._~-]/;
/** An escape, or a character that RFC 3986 does not allow in a path or a query. */
const ESCAPE_OR_FORBIDDEN = /%[0-9a-fA-F]{2}|[^A-Za-z0-9._~!$&'()*+,;=:@/?-]/gu;

const PATH_SESSION = /;(?:jsessionid|phpsessid)=[^/;]*/gi;
const MAX_HOST_LENGTH = 1000;
const WRITTEN_HOST = /^[^!-\uffff]*(?:[a-z][a-z0-9+.-]*:[/\\]*|[/\\]{2,})([^/\\?#]*)/i;

function normaliseEscape(match: string): string {
  if (match.length === 3 && match[0] === '%') {
    const character = String.fromCharCode(Number.parseInt(match.slice(1), 16));
    return UNRESERVED.test(character) ? character : match.toUpperCase();
  }
  return Buffer.from(match).toString('hex').toUpperCase().replace(/../g, '%$&');
}

/** Upper-case escapes, unreserved characters unescaped, and whatever a sitemap may not contain escaped. */
export const normaliseEscapes = (text: string): string => text.replace(ESCAPE_OR_FORBIDDEN, normaliseEscape);

/** The path and query of `url` as written, a bare trailing `?` included. */
export function rawPathOf(url: URL): string {
  const { href } = url;
  const start = href.indexOf('/', url.protocol.length + 2);
  const fragment = href.indexOf('#', start);
  return fragment < 0 ? href.slice(start) : href.slice(start, fragment);
}

/** The path and query of an absolute URL that is already normalised. */
export const pathOf = (url: string): string => url.slice(url.indexOf('/', url.indexOf('//') + 2));

/** `url` without its query. */
export function withoutQuery(url: string): string {
  const mark = url.indexOf('?');
  return mark < 0 ? url : url.slice(0, mark);
}

/** The names given to `--ignore-param`, normalised as `normalisePath` compares them. */
export const normaliseParamNames = (names: readonly string[]): string[] =>
  names.map((name) => normaliseEscapes(name).toLowerCase());

/** The path and query of `url` normalised, and without tracking parameters and session ids. */
export function normalisePath(url: URL, ignoredParams: readonly string[] = []): string {
  const normalised = normaliseEscapes(rawPathOf(url));
  const mark = normalised.indexOf('?');
  let path = mark < 0 ? normalised : normalised.slice(0, mark);
  // Dropping a session id can uncover a dot segment, which the parser must resolve.
  if (path.includes(';')) path = new URL(`http://host${path.replace(PATH_SESSION, '')}`).pathname;
  if (mark < 0) return path;
  const params = normalised.slice(mark + 1).split('&');
  const kept = params.filter((param) => !isIgnoredParam(param, ignoredParams));
  const wasAllIgnored = kept.length < params.length && kept.every((param) => param === '');
  return wasAllIgnored ? path : `${path}?${kept.join('&')}`;
}

/** No real host name is this long, and the URL parser takes quadratic time over a long international one. */
const hasHugeHost = (text: string): boolean =>
  text.length > MAX_HOST_LENGTH &&
  (WRITTEN_HOST.exec(text.replace(/[\t\n\r]/g, ''))?.[1] ?? '').length > MAX_HOST_LENGTH;

/** Whether `text` starts with an http(s) scheme and a host. */
export const isFullUrl = (text: string): boolean => /^https?:\/\/[^/]/i.test(text);

/** Parses an http(s) URL; anything else gives undefined. */
export function parseHttpUrl(text: string, base?: string): URL | undefined {
  const url = hasHugeHost(text) ? null : URL.parse(text, base);
  return url && (url.protocol === 'http:' || url.protocol === 'https:') ? url : undefined;
}

/** Any site's URL as a sitemap may contain it: no credentials, no fragment, valid escapes, every parameter kept. */
export const normaliseUrl = (url: URL): string => url.origin + normaliseEscapes(rawPathOf(url));
