// Recognises the later pages of a list by their URLs.
import { withoutQuery } from './normalise.ts';

const PAGE_PARAM =
  /^(?:p|pg|pn|start|from|skip|offset|limitstart|cursor|after|before|seite|strona|sayfa|sida|sivu|oldal|strana|stranka|halaman|trang|.*pag(?:e|ed|ina)(?:[_-]?(?:no|nr|num|number|index))?(?:%5D)?|pagen_\d+)$/i;
const PAGE_WORD = '(?:page|paged|pagina|seite|strona|sayfa|sida|pg)';
const PAGE_FOLDER = new RegExp(`^${PAGE_WORD}$`, 'i');
const PAGE_IN_PATH = new RegExp(String.raw`/${PAGE_WORD}[/_-]?\d+(?:/|\.html?)?$`, 'i');

export const isPageParam = (name: string): boolean => PAGE_PARAM.test(name);

/** As in /blog/page/2. */
export const isPageFolder = (segment: string): boolean => PAGE_FOLDER.test(segment);

/** The list that a numbered page belongs to: its path and query without the number. Undefined for any other URL. */
export function listOf(path: string): string | undefined {
  const bare = withoutQuery(path);
  const params = path
    .slice(bare.length + 1)
    .split('&')
    .filter(Boolean);
  const others = params.filter((param) => !isPageParam(/^([^=]*)=-?\d+$/.exec(param)?.[1] ?? ''));
  const list = bare.replace(PAGE_IN_PATH, '/');
  if (list === bare && others.length === params.length) return undefined;
  return others.length === 0 ? list : `${list}?${others.join('&')}`;
}
