// The hash of a block's text. It is stored between runs, so any change to it moves dates.
import { TEXT } from '../html/page-text.ts';

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** The length of the no-break space, soft hyphen, or space of another width that starts at `at`. 0 for any other character. */
function invisibleLength(bytes: Buffer, at: number): number {
  const first = bytes[at];
  const second = bytes[at + 1];
  if (first === 0xc2) return second === 0xa0 || second === 0xad ? 2 : 0;
  if (second !== 0x80) return 0;
  const third = bytes[at + 2] as number;
  return (first === 0xe2 && (third <= 0x8b || third === 0xaf)) || (first === 0xe3 && third === 0x80) ? 3 : 0;
}

/** FNV-1a of what is visible, as 30 bits. */
function hashBytes(bytes: Buffer, start: number, end: number): number {
  let hash = FNV_OFFSET;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    const skipped = byte < 0xc2 ? 0 : invisibleLength(bytes, at);
    if (skipped === 0) hash = Math.imul(hash ^ byte, FNV_PRIME);
    else at += skipped - 1;
  }
  // Hashes are added up, so texts that differ in their last letter must not get hashes that differ in step.
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash >>> 2;
}

export function hashOfText(text: string): number {
  const bytes = Buffer.from(text.replace(/\s+/g, ''));
  return hashBytes(bytes, 0, bytes.length);
}

/** The hash of a stretch of the scanned page's text. */
export const hashOfPageText = (start: number, end: number): number => hashBytes(TEXT, start, end);

/** True for a block such as `<p>&nbsp;</p>`. */
export function isBlank(start: number, end: number): boolean {
  let at = start;
  while (at < end && invisibleLength(TEXT, at) > 0) at += invisibleLength(TEXT, at);
  return at >= end;
}
