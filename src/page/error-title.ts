// Tells an error page that was sent as a 200 by its title or its heading.
import { partsOfTitle } from './titles.ts';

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
/** As in "Page /old not found". */
const ECHOED_URL = /(?:^|\s)["'“]?(?:https?:)?\/\S+/;

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The whole text must say so, or one of its parts between separators: "How to fix Not Found" does not. */
const saysNotFound = (text: string): boolean =>
  [text, ...partsOfTitle(text)].some((part) => NOT_FOUND.test(wordsOf(part.replace(ECHOED_URL, ' '))));

/** The evidence that a page with `textBytes` of content is an error page, if it is one. */
export function errorTitleOf(title: string, heading: string, textBytes: number): string | undefined {
  if (textBytes > MAX_ERROR_TEXT_BYTES) return undefined;
  if (saysNotFound(title)) return `HTTP 200, with the title "${title}"`;
  return saysNotFound(heading) ? `HTTP 200, with the heading "${heading}"` : undefined;
}
