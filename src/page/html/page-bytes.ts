// The page that is being scanned is copied to one fixed buffer. V8 can then build the buffer's address and size
// into the hot loops, which takes a quarter off a scan. Scans never overlap, so one buffer is enough.
import { MAX_HTML_BYTES } from '../../model/limits.ts';

/** In UTF-8, a page may be three times its size as served. */
export const MAX_PAGE_BYTES = 3 * MAX_HTML_BYTES;
/** Follows the page, so that a search for either byte stops there, and a read of eight bytes stays in bounds. */
const END_MARK = '<"\0\0\0\0\0\0\0\0';

/** It takes no memory until it is written to. */
export const PAGE: Buffer = Buffer.allocUnsafeSlow(MAX_PAGE_BYTES + END_MARK.length);
const WORDS = new DataView(PAGE.buffer);

/** Copies `bytes` to `PAGE`, and gives the view of it that they fill. */
export function loadPage(bytes: Buffer): Buffer {
  const length = bytes.copy(PAGE, 0, 0, MAX_PAGE_BYTES);
  PAGE.write(END_MARK, length, 'latin1');
  return PAGE.subarray(0, length);
}

/** The four bytes from `at`, as one number. */
export const wordAt = (at: number): number => WORDS.getInt32(at, true);

/** The position of the next `<` or `"`, which may be in the end mark. It tests four bytes at a time. */
export function findMarked(byte: 0x3c | 0x22, from: number): number {
  const pattern = Math.imul(byte, 0x01010101);
  for (let at = from; ; at += 4) {
    const differences = WORDS.getInt32(at, true) ^ pattern;
    // The lowest bit set here is the top bit of the first byte that has no difference.
    const matches = ((differences - 0x01010101) | 0) & ~differences & 0x80808080;
    if (matches !== 0) return at + ((31 - Math.clz32(matches & -matches)) >> 3);
  }
}
