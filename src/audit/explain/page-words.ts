// The words by which a page that has gone is compared with those that are left.
import { unescape as unescapeLoosely } from 'node:querystring';
import type { TitledPath } from '../../store/open-record.ts';
import { withoutIndexFile, withoutPageExtension } from '../../url/index-files.ts';

export interface PageWords {
  /** From the last part of the path. */
  name: string[];
  folders: string[];
  /** Without the site's name. */
  title: string[];
}

const TITLE_SEPARATOR = / (?:[|–—·»•/-]|::) /;
const FILLERS = new Set(['an', 'and', 'for', 'in', 'of', 'on', 'the', 'to']);

function wordsOf(text: string): string[] {
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .match(/[\p{L}\p{M}]+|\p{N}+/gu);
  const singulars = (words ?? [])
    .filter((word) => !FILLERS.has(word))
    .map((word) => (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word));
  return [...new Set(singulars)];
}

/** A quick test that fails only for text with none of `words`. Escapes, accents and apostrophes may hide one. */
export const mayHoldAnyOf = (words: string[]): RegExp =>
  new RegExp([...words, "[%'’]", '[^\\p{ASCII}\\p{P}]'].join('|'), 'iu');

export const isNumber = (word: string): boolean => /^\p{N}/u.test(word);

/** The parts of the home page's title, one of which is the site's name in the titles of other pages. */
export const siteNamesIn = (homeTitle = ''): string[] => homeTitle.split(TITLE_SEPARATOR);

export function pageWordsOf({ path, title = '' }: TitledPath, siteNames: string[]): PageWords {
  const [file = '', query] = path.split('?', 2);
  const parts = withoutPageExtension(withoutIndexFile(file)).split('/').filter(Boolean);
  if (query) parts.push(query.replace(/(?:^|&)[^&=]*=/g, ' '));
  const texts = parts.map((part) => unescapeLoosely(part));
  // A number alone names nothing, so /page/2 and /product/2 keep the word before it.
  const lastWordAt = texts.findLastIndex((text) => /\p{L}/u.test(text));
  const nameAt = Math.max(0, lastWordAt);
  const ownTitle = title.split(TITLE_SEPARATOR).filter((part) => !siteNames.includes(part));
  return {
    name: wordsOf(texts.slice(nameAt).join(' ')),
    folders: wordsOf(texts.slice(0, nameAt).join(' ')),
    title: wordsOf(ownTitle.join(' ')),
  };
}
