// The hash of a block's text. It is stored between runs, so any change to it moves dates.
import { byteAt } from '../html/bytes';
import { TextBlock } from '../html/outline';

const FNV_OFFSET: u32 = 0x811c9dc5;
const FNV_PRIME: u32 = 0x01000193;

/** The length of the no-break space, soft hyphen, or space of another width that starts at `at`. 0 for any other character. */
function invisibleLength(at: i32, end: i32): i32 {
  const first = byteAt(at);
  const second = at + 1 < end ? byteAt(at + 1) : 0;
  if (first === 0xc2) return second === 0xa0 || second === 0xad ? 2 : 0;
  if (second !== 0x80 || at + 2 >= end) return 0;
  const third = byteAt(at + 2);
  return (first === 0xe2 && (third <= 0x8b || third === 0xaf)) || (first === 0xe3 && third === 0x80) ? 3 : 0;
}

/** FNV-1a of what is visible, as 30 bits. */
export function hashBytes(start: i32, end: i32): u32 {
  let hash = FNV_OFFSET;
  for (let at = start; at < end; at++) {
    const byte = byteAt(at);
    const skipped = byte < 0xc2 ? 0 : invisibleLength(at, end);
    if (skipped === 0) hash = (hash ^ byte) * FNV_PRIME;
    else at += skipped - 1;
  }
  // Mix the bits once more. Hashes are added together later, and without this, edits to two last letters could cancel out.
  hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
  return hash >>> 2;
}

/** True for a block such as `<p>&nbsp;</p>`. */
export function isBlank(block: TextBlock): bool {
  let at = block.start;
  while (at < block.end && invisibleLength(at, block.end) > 0) at += invisibleLength(at, block.end);
  return at >= block.end;
}
