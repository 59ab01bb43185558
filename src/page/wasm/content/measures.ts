// Sizes of blocks. Text is measured in bytes, without its white space.
import { TextBlock } from '../html/outline';
import { HEADING } from '../html/tags';

const MAX_LINK_SHARE = 0.6;
const MIN_PROSE_BYTES = 80;

export type Measure = (block: TextBlock) => i32;

export function sizeOf(block: TextBlock): i32 {
  return block.end - block.start;
}

export function unlinkedSizeOf(block: TextBlock): i32 {
  return sizeOf(block) - block.linkBytes;
}

export function isHeading(block: TextBlock): bool {
  return (block.region.tag.flags & HEADING) !== 0;
}

/** Most of its text is in links. */
export function isLink(block: TextBlock): bool {
  return f64(block.linkBytes) > f64(sizeOf(block)) * MAX_LINK_SHARE;
}

/** It is long enough to show where a page's writing is. */
export function isProse(block: TextBlock): bool {
  return unlinkedSizeOf(block) >= MIN_PROSE_BYTES && !isLink(block);
}

export function sumOver(blocks: TextBlock[], measure: Measure): f64 {
  let sum = 0;
  for (let i = 0; i < blocks.length; i++) sum += measure(blocks[i]);
  return sum;
}
