// A quick test, before any string is made, of whether a text may tell a relative time, as "Yesterday" does.
import { byteAt, lowerCase } from '../html/bytes';

const CUE_BYTES = 3;
const SLOT_BITS = 16;

/** Marks the hash of the last three bytes of each word that may tell a time. */
const isCue = new StaticArray<bool>(1 << SLOT_BITS);

function slotOf(window: u32): i32 {
  return ((window & 0xffffff) * 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/** Adds the word that ends at `end`. */
export function addTimeCue(end: i32): void {
  let window: u32 = 0;
  for (let at = end - CUE_BYTES; at < end; at++) window = (window << 8) | lowerCase(byteAt(at));
  isCue[slotOf(window)] = true;
}

export function hasTimeCue(start: i32, end: i32): bool {
  let window: u32 = 0;
  for (let at = start; at < end; at++) {
    window = (window << 8) | lowerCase(byteAt(at));
    if (isCue[slotOf(window)]) return true;
  }
  return false;
}
