// Where HTML's constructs end, by the tokenizer states of the HTML standard. Every function only moves forward.
// `bytes` is always the view of `PAGE` that `loadPage` gave, so a position means the same in both.
import { findMarked, PAGE } from './page-bytes.ts';
import { spells } from './tags.ts';

export const LESS_THAN = 0x3c;
export const GREATER_THAN = 0x3e;
export const SLASH = 0x2f;
export const EQUALS = 0x3d;
export const DOUBLE_QUOTE = 0x22;
export const SINGLE_QUOTE = 0x27;
export const AMPERSAND = 0x26;
export const BANG = 0x21;
export const DASH = 0x2d;

export const isSpace = (byte: number): boolean =>
  byte <= 0x20 && (byte === 0x20 || byte === 0x0a || byte === 0x09 || byte === 0x0d || byte === 0x0c);

export const isLetter = (byte: number): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;

export const endsName = (byte: number): boolean => byte === GREATER_THAN || byte === SLASH || isSpace(byte);

/** The position after the next `text`, or the end of the input. */
export function after(bytes: Buffer, text: string | number, from: number): number {
  const found = bytes.indexOf(text, from);
  return found < 0 ? bytes.length : found + (typeof text === 'string' ? text.length : 1);
}

/** The position after a comment whose `<!--` ends at `from`. */
export function commentEnd(bytes: Buffer, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    if (bytes[at] !== GREATER_THAN) continue;
    // The opening's own dashes count, which closes `<!-->` and `<!--->`.
    if (bytes[at - 1] === DASH && bytes[at - 2] === DASH) return at + 1;
    if (at >= from + 3 && bytes[at - 1] === BANG && bytes[at - 2] === DASH && bytes[at - 3] === DASH) return at + 1;
  }
  return bytes.length;
}

const isNameAt = (bytes: Buffer, at: number, name: string): boolean =>
  spells(at, name) && at + name.length < bytes.length && endsName(bytes[at + name.length] as number);

/** The position of the end tag that closes the raw text starting at `from`, or the end of the input. */
export function rawTextEnd(bytes: Buffer, from: number, name: string): number {
  let at = bytes.indexOf(LESS_THAN, from);
  while (at >= 0) {
    if (bytes[at + 1] === SLASH && isNameAt(bytes, at + 2, name)) return at;
    if (name === 'script' && spells(at, '<!--')) {
      at = escapedScriptEnd(bytes, at + 2);
      at = bytes.indexOf(LESS_THAN, at);
    } else {
      at = bytes.indexOf(LESS_THAN, at + 1);
    }
  }
  return bytes.length;
}

/** Inside `<!--` in a script, a nested `<script>` is closed by the next `</script>`, and the outer one stays open. */
function escapedScriptEnd(bytes: Buffer, from: number): number {
  let nested = false;
  for (let at = from; at < bytes.length; at++) {
    if (bytes[at] === GREATER_THAN && bytes[at - 1] === DASH && bytes[at - 2] === DASH) return at;
    if (bytes[at] !== LESS_THAN) continue;
    if (bytes[at + 1] === SLASH && isNameAt(bytes, at + 2, 'script')) {
      if (!nested) return at;
      nested = false;
    } else if (isNameAt(bytes, at + 1, 'script')) {
      nested = true;
    }
  }
  return bytes.length;
}

/**
 * The position after the `>` of a tag whose name ends at `from`, when each of its values is written as
 * name="value". For any other tag it gives -1, and the attribute reader must decide.
 */
export function plainTagEnd(from: number, end: number): number {
  for (let at = from; at < end; at++) {
    const byte = PAGE[at];
    if (byte === GREATER_THAN) return at + 1;
    if (byte !== EQUALS) continue;
    if (PAGE[at + 1] !== DOUBLE_QUOTE || (PAGE[at - 1] as number) <= SLASH) return -1;
    at = findMarked(DOUBLE_QUOTE, at + 2);
  }
  return -1;
}
