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

/** The address of the next `<` or `"`, which may be in the end mark. It tests eight bytes at a time. */
export function findMarked(byte: i32, from: i32): i32 {
  const pattern = u64(byte) * ONE_IN_EACH_BYTE;
  let at = from - 8;
  let matches: u64 = 0;
  while (matches === 0) {
    at += 8;
    const differences = load<u64>(at) ^ pattern;
    // The lowest bit set here is the top bit of the first byte that has no difference.
    matches = (differences - ONE_IN_EACH_BYTE) & ~differences & TOP_OF_EACH_BYTE;
  }
  return at + (i32(ctz(matches)) >> 3);
}
