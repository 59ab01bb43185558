// Reads bytes by their address in the module's memory.

export const NONE = -1;
export const LESS_THAN = 0x3c;
export const GREATER_THAN = 0x3e;
export const SLASH = 0x2f;
export const EQUALS = 0x3d;
export const DOUBLE_QUOTE = 0x22;
export const SINGLE_QUOTE = 0x27;
export const AMPERSAND = 0x26;
export const HASH_SIGN = 0x23;
export const BANG = 0x21;
export const DASH = 0x2d;

/** The end mark follows the page, so that `findMarked` stops there. */
export const END_MARK_BYTES = 16;
const ONE_IN_EACH_BYTE: u64 = 0x0101010101010101;
const TOP_OF_EACH_BYTE: u64 = 0x8080808080808080;
/** A bit for each of tab, line feed, form feed, carriage return and space. */
const SPACES: u64 = 0x100003600;

export function byteAt(at: i32): i32 {
  return load<u8>(at);
}

export function isSpace(byte: i32): bool {
  return byte <= 0x20 && ((SPACES >> u64(byte)) & 1) !== 0;
}

export function isLower(byte: i32): bool {
  return u32(byte - 0x61) < 26;
}

export function isUpper(byte: i32): bool {
  return u32(byte - 0x41) < 26;
}

export function isLetter(byte: i32): bool {
  return isLower(byte | 0x20);
}

export function isDigit(byte: i32): bool {
  return u32(byte - 0x30) < 10;
}

export function lowerCase(byte: i32): i32 {
  return isUpper(byte) ? byte | 0x20 : byte;
}

/** True when the bytes from `start` spell the lower-case `word`, in either case. */
export function spells(start: i32, word: string): bool {
  for (let i = 0; i < word.length; i++) {
    if (lowerCase(byteAt(start + i)) !== word.charCodeAt(i)) return false;
  }
  return true;
}

export function writeEndMark(at: i32): void {
  memory.fill(at, 0, END_MARK_BYTES);
  store<u8>(at, LESS_THAN);
  store<u8>(at + 1, DOUBLE_QUOTE);
}

// These test a word of eight bytes at once. The result, its "marks", has the top bit set in the first byte that matches.
// Later bytes may be marked falsely, so only the lowest mark is used.

export function wordAt(at: i32): u64 {
  return load<u64>(at);
}

export function marksBelow(word: u64, limit: i32): u64 {
  return (word - u64(limit) * ONE_IN_EACH_BYTE) & ~word & TOP_OF_EACH_BYTE;
}

export function marksOf(word: u64, byte: i32): u64 {
  return marksBelow(word ^ (u64(byte) * ONE_IN_EACH_BYTE), 1);
}

/** How many bytes come before the first mark. It is 8 when there is none. */
export function countUnmarked(marks: u64): i32 {
  return i32(ctz(marks)) >> 3;
}

/** The first `count` bytes of `word`, for a count below 8. */
export function firstBytes(word: u64, count: i32): u64 {
  return word & ((u64(1) << u64(count * 8)) - 1);
}

/** The address of the next `<` or `"`, which may be in the end mark. */
export function findMarked(byte: i32, from: i32): i32 {
  let at = from - 8;
  let marks: u64 = 0;
  do {
    at += 8;
    marks = marksOf(wordAt(at), byte);
  } while (marks === 0);
  return at + countUnmarked(marks);
}

export function areEqual(one: i32, other: i32, length: i32): bool {
  let i = 0;
  for (; i + 8 <= length; i += 8) if (wordAt(one + i) !== wordAt(other + i)) return false;
  return firstBytes(wordAt(one + i) ^ wordAt(other + i), length - i) === 0;
}
