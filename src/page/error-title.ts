// Recognises an error page that was sent as a 200, from its title or its heading.
import { partsOfTitle } from '../text/titles.ts';
import { type Content, contentBlocks } from './content/find-content.ts';
import { textAt } from './html/memory.ts';

const PHRASES = [
  '(?:(?:oops|sorry) )?(?:(?:this|the|that) )?(?:page|file|product|article|post) (?:not found|(?:was not|cannot be|can t be|could not be|couldn t be) found|does(?: not|n t) exist)',
  'not found|nothing found',
  'página no encontrada|página não encontrada|page (?:introuvable|non trouvée)|seite nicht gefunden|pagina (?:non trovata|niet gevonden)',
  'seite (?:wurde nicht gefunden|konnte nicht gefunden werden)|no se (?:encontró|ha encontrado) la página',
  'sidan (?:kunde inte hittas|hittades inte)|siden (?:blev ikke fundet|ble ikke funnet)|sivua ei löytynyt',
  'strony nie znaleziono|stránka nenalezena|sayfa bulunamadı|페이지를 찾을 수 없습니다',
  'nie znaleziono strony|страница не найдена|ページが見つかりません(?:でした)?|页面(?:未找到|不存在)',
].join('|');
const CODE = '(?:(?:error|erreur|fehler|errore|erro|http) )?404(?: error)?';
const NOT_FOUND = new RegExp(`^(?:${CODE}|(?:${CODE} )?(?:${PHRASES})(?: ${CODE})?)$`);
/** An article or a reference page about such errors has more content than this. */
const MAX_ERROR_TEXT_BYTES = 500;
/** A title of just "404" may name a room or a model. It counts only with at most this much text, or with `ERROR_WORDS`. */
const MAX_BARE_CODE_TEXT_BYTES = 10;
const ERROR_WORDS = /error|erreur|fehler|oops|sorry|found|find|exist|missing|gefunden|trouv|encontr|trovat|gevonden/i;
/** As in "Page /old not found". */
const ECHOED_URL = /(?:^|\s)["'“]?(?:https?:)?\/\S+/;

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The phrase must be the whole text, or a whole part between separators, so "How to fix Not Found" does not match. */
function saysNotFound(text: string, isCodeEnough: boolean): boolean {
  const parts = [text, ...partsOfTitle(text)].map((part) => wordsOf(part.replace(ECHOED_URL, ' ')));
  return parts.some((words) => NOT_FOUND.test(words) && (isCodeEnough || words !== '404'));
}

/** The evidence that a page with this content is an error page, if it is one. */
export function errorTitleOf(title: string, heading: string, content: Content): string | undefined {
  if (content.bytes > MAX_ERROR_TEXT_BYTES) return undefined;
  const text = contentBlocks()
    .map(({ start, end }) => textAt(start, end))
    .join(' ');
  const isCodeEnough = text.length <= MAX_BARE_CODE_TEXT_BYTES || ERROR_WORDS.test(text);
  if (saysNotFound(title, isCodeEnough)) return `HTTP 200, with the title "${title}"`;
  return saysNotFound(heading, isCodeEnough) ? `HTTP 200, with the heading "${heading}"` : undefined;
}
