// A passage is a run of words with no digit or punctuation in it, such as a sentence. Unlike a block, it stays the
// same where another view of the page joins the text to a heading, a date or an author's name.
import { byteAt, isLetter, wordAt } from '../html/bytes';
import { TextBlock } from '../html/outline';
import { isHeading } from './measures';

/** About seven words. Only this much of a passage's end is hashed, since a label may be joined to its start. */
const PASSAGE_BYTES = 32;
const APOSTROPHE = 0x27;
const COMMA = 0x2c;

/** The lead bytes of the signs of Latin-1, of general punctuation, and of East Asian punctuation. */
const LATIN_SIGNS = 0xc2;
const PUNCTUATION = 0xe2;
const CJK_PUNCTUATION = 0xe3;
const CURLY_APOSTROPHE = 0x99;

const MAY_END_PASSAGE = new StaticArray<bool>(256);
for (let byte = 0; byte < 0x80; byte++)
  MAY_END_PASSAGE[byte] = !isLetter(byte) && byte !== APOSTROPHE && byte !== COMMA;
MAY_END_PASSAGE[LATIN_SIGNS] = true;
MAY_END_PASSAGE[PUNCTUATION] = true;
MAY_END_PASSAGE[CJK_PUNCTUATION] = true;

/** The length of the character at `at` if it ends a passage, or 0. */
function signLength(at: i32): i32 {
  const byte = byteAt(at);
  if (byte < 0x80) return 1;
  if (byte === LATIN_SIGNS) return 2;
  if (byte === CJK_PUNCTUATION) return byteAt(at + 1) === 0x80 ? 3 : 0;
  return byteAt(at + 1) === 0x80 && byteAt(at + 2) === CURLY_APOSTROPHE ? 0 : 3;
}

function hashBefore(end: i32): u32 {
  let hash: u64 = 0;
  for (let at = end - PASSAGE_BYTES; at < end; at += 8) {
    hash = (hash ^ wordAt(at)) * 0x9e3779b97f4a7c15;
    hash ^= hash >>> 32;
  }
  return u32(hash) & ~1;
}

/** As `Passages` in model/blocks.ts, though not yet sorted. */
export function passagesOf(blocks: TextBlock[]): u32[] {
  const hashes: u32[] = [];
  for (let i = 0; i < blocks.length; i++) {
    const end = blocks[i].end;
    for (let start = blocks[i].start, at = start; end - start >= PASSAGE_BYTES; ) {
      while (at < end && !unchecked(MAY_END_PASSAGE[byteAt(at)])) at++;
      const length = at < end ? signLength(at) : 1;
      if (length > 0 && at - start >= PASSAGE_BYTES) hashes.push(hashBefore(at) | u32(isHeading(blocks[i])));
      at += max(length, 1);
      if (length > 0) start = at;
    }
  }
  return hashes;
}
