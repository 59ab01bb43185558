// URLs as people type them.
import { MAX_URL_LENGTH } from '../../model/limits.ts';
import { formatCount } from '../../model/text.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { errorAt, type ListRecord, type Notes, quoted } from './record.ts';

const FULL_URL = /^https?:\/\/[^/\\]/i;
const ANY_SCHEME = /^(?:[a-z][a-z0-9+.-]{0,20}(?::[/\\]|;?\/\/)|(?:https?|mailto|tel|javascript):)/i;
const BARE_HOST = /^(?:[\p{L}\d.-]{1,253}\.[\p{L}][\p{L}\d-]{1,62}|localhost|[\d.]{7,15}(?=[:/]))(?::\d+)?(?=[/?#]|$)/u;
const PAGE_FILE = /\.(?:html?|php|aspx?|jsp|pdf|xml|txt|docx?|xlsx?|pptx?)$/i;
const QUOTED = /^(?:"(.*)"|'(.*)'|<(.*)>|[“„](.*)[”“]|‘(.*)’),?$/s;

export const isFullUrl = (text: string): boolean => FULL_URL.test(text);

/** Whether `text` is meant as a URL, even an invalid one, so that it is not skipped as a title. */
export const looksLikeUrl = (text: string): boolean =>
  ANY_SCHEME.test(text) || /^(?:\.?\/(?!\/ )|[\p{L}_][\p{L}\d_-]*\/\S*$)/u.test(text) || BARE_HOST.test(text);

/** `text` without the quotes around it, and without the invisible characters that pasting leaves at its ends. */
export function unwrapped(text: string): string {
  const bare = text.replace(/^[\u200b-\u200f\u2060]{1,9}|[\u200b-\u200f\u2060]{1,9}$/g, '');
  return (
    QUOTED.exec(bare)
      ?.slice(1)
      .find((inner) => inner !== undefined) ?? bare
  ).trim();
}

function completed(record: ListRecord, publicUrl: string | undefined): string {
  const { url } = record;
  if (isFullUrl(url)) return url;
  if (ANY_SCHEME.test(url) || !looksLikeUrl(url))
    throw errorAt(
      record,
      `${quoted(url)} is not a web address. Start it with https:// or, for a path, with /. Start a comment with #.`,
    );
  if (publicUrl === undefined)
    throw errorAt(
      record,
      `${quoted(url)} has no http:// or https://. Add it, or give the site's address, as in --public-url https://www.example.com.`,
    );
  const scheme = publicUrl.slice(0, publicUrl.indexOf('//'));
  if (url.startsWith('//')) return scheme + url;
  const host = BARE_HOST.exec(url)?.[0];
  return host && !PAGE_FILE.test(host) ? `${scheme}//${url}` : `${publicUrl}/${url.replace(/^\.?\//, '')}`;
}

/** The record's URL as a sitemap must have it. */
export function addressOf(record: ListRecord, publicUrl: string | undefined, notes: Notes): string {
  const refuse = (problem: string): Error => errorAt(record, `${quoted(record.url)} ${problem}`);
  if (record.url === '') throw errorAt(record, 'this entry has no URL. Add one, or remove the entry.');
  if (/[\p{Cc}\ufffd]/u.test(record.url))
    throw refuse(
      'holds a line break, a tab or a damaged character. Type it again and save the file as UTF-8, or name its encoding with --encoding.',
    );
  if (/\shttps?:\/\/|^[^?]*[,;|]https?:\/\//i.test(record.url))
    throw refuse('holds more than one URL. Put each on a line of its own.');
  const parsed = parseHttpUrl(completed(record, publicUrl));
  if (!parsed) throw refuse('is not a valid URL. Correct its host or port.');
  const url = normaliseUrl(parsed);
  if (url.length > MAX_URL_LENGTH)
    throw refuse(`is over the limit of ${formatCount(MAX_URL_LENGTH)} characters. Shorten or remove it.`);
  // A server treats the two forms as different URLs, and only the site's owner knows which one exists.
  if (record.url !== record.url.normalize())
    notes.add('accents', record, () => `kept the separate accent marks of ${quoted(record.url)}; check that it opens`);
  if (parsed.hash) notes.add('fragment', record, () => `dropped the #fragment of ${quoted(record.url)}`);
  if (parsed.username || parsed.password) notes.add('login', record, () => 'dropped the user name and password');
  return url;
}
