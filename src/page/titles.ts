import { decodeHTML } from 'entities/decode';
import { shorten } from '../model/text.ts';
import type { Scan } from './html/scanner.ts';

const SEPARATOR = / (?:[–—·•»«›‹>/~-]|::|--) |[|｜]/;

/** The parts of a title such as "Hats | Shop". */
export const partsOfTitle = (title: string): string[] =>
  title
    .replace(/\s+/g, ' ')
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter((part) => part !== '');

/** The text of the first `h1`. */
export const headingOf = ({ headingHtml }: Scan): string => shorten(decodeHTML(headingHtml.replace(/<[^<>]*>/g, '')));
