import { decodeHTML } from 'entities/decode';
import { shorten } from '../model/text.ts';
import type { Scan } from './html/scanner.ts';

/** The text of the first `h1`. */
export const headingOf = ({ headingHtml }: Scan): string => shorten(decodeHTML(headingHtml.replace(/<[^<>]*>/g, '')));
