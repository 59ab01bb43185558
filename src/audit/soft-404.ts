import type { DocumentPage } from '../model/page.ts';
import type { SiteView } from './rule.ts';

const PHRASES = [
  '(?:(?:oops|sorry) )?(?:(?:this|the|that) )?(?:page|file|product|article|post) (?:not found|(?:was not|cannot be|can t be|could not be|couldn t be) found|does(?: not|n t) exist)',
  'not found|nothing found',
  'página no encontrada|página não encontrada|page (?:introuvable|non trouvée)|seite nicht gefunden|pagina (?:non trovata|niet gevonden)',
  'nie znaleziono strony|страница не найдена|ページが見つかりません(?:でした)?|页面(?:未找到|不存在)',
].join('|');
const CODE = '(?:(?:error|erreur|fehler|errore|erro|http) )?404(?: error)?';
const NOT_FOUND = new RegExp(`^(?:${CODE}|(?:${CODE} )?(?:${PHRASES})(?: ${CODE})?)$`);
/** An article about such errors is longer than this. */
const MAX_ERROR_TEXT_BYTES = 1000;
/** The most that a repeated URL can add to an error page. */
const ECHO_BYTES = 150;
/** As in "Page /old not found". */
const ECHOED_URL = /(?:^|\s)["'“]?(?:https?:)?\/\S+/;

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The whole text must say so, or one of its parts between separators: "How to fix Not Found" does not. */
const saysNotFound = (text: string): boolean =>
  [text, ...text.split(/ [|–—·»-] /)].some((part) => NOT_FOUND.test(wordsOf(part.replace(ECHOED_URL, ' '))));

function looksLike(
  { details, fingerprint }: DocumentPage,
  missing: DocumentPage,
  seed: DocumentPage | undefined,
): boolean {
  if (fingerprint === missing.fingerprint) return true;
  const ours = details;
  const theirs = missing.details;
  if (!ours || !theirs || ours.title !== theirs.title || ours.heading !== theirs.heading) return false;
  // A title and a heading that the home page has too are the site's template, and prove nothing.
  const isTelling =
    ours.title !== seed?.details?.title || (ours.heading !== '' && ours.heading !== seed.details.heading);
  return isTelling && Math.abs(ours.textBytes - theirs.textBytes) <= ECHO_BYTES;
}

/** Why a page that answers 200 seems to be an error page, if it does. */
export function soft404Evidence(
  page: DocumentPage,
  isSeed: boolean,
  { missingPage, seedPage }: Pick<SiteView, 'missingPage' | 'seedPage'>,
): string | undefined {
  const { details } = page;
  if (!details || page.shell) return undefined;
  if (!isSeed && missingPage && looksLike(page, missingPage, seedPage)) {
    return 'HTTP 200, with the same page that the site serves for a URL that cannot exist';
  }
  if (details.textBytes > MAX_ERROR_TEXT_BYTES) return undefined;
  if (saysNotFound(details.title)) return `HTTP 200, with the title "${details.title}"`;
  return saysNotFound(details.heading) ? `HTTP 200, with the heading "${details.heading}"` : undefined;
}
