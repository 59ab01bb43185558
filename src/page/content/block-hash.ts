// The hash of a block's text. It is stored between runs, so any change to it moves dates.
import { TEXT } from '../html/page-text.ts';

const TEXT_VIEW = new DataView(TEXT.buffer);
/** White space of every kind, soft hyphens and zero-width characters. */
const INVISIBLE = /[\s\u00ad\u200b\u2060]+/g;
const NOT_ASCII = 0x80808080;

/** Every word of the text that was hashed last, joined with OR. */
let seenBits = 0;

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Takes four bytes at a time. */
function hashBytes(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let bits = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true);
    bits |= word;
    hash = mix(hash, word);
  }
  let rest = 0;
  for (; at < end; at++) rest = (rest << 8) | view.getUint8(at);
  seenBits = bits | rest;
  return mix(mix(hash, rest), 0) >>> 2;
}

/** 30 bits that do not depend on white space. */
export function hashOfText(text: string): number {
  const bytes = Buffer.from(text.replace(INVISIBLE, ''));
  return hashBytes(new DataView(bytes.buffer), bytes.byteOffset, bytes.byteOffset + bytes.length);
}

/** The same as `hashOfText`, for a stretch of the scanned page's text. Only ASCII's white space has left that text. */
export function hashOfPageText(start: number, end: number): number {
  const hash = hashBytes(TEXT_VIEW, start, end);
  return seenBits & NOT_ASCII ? hashOfText(TEXT.toString('utf8', start, end)) : hash;
}

const MAX_BLANK_BYTES = 24;

/** True for a block such as `<p>&nbsp;</p>`. */
export const isBlank = (start: number, end: number): boolean =>
  end - start <= MAX_BLANK_BYTES &&
  (TEXT[start] as number) > 0x7f &&
  TEXT.toString('utf8', start, end).replace(INVISIBLE, '') === '';
