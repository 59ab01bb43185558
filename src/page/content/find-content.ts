// Which of a page's blocks are its content.
import { HINT } from '../html/hints.ts';
import type { Outline, TextBlock } from '../html/outline.ts';
import { isBlank } from './block-hash.ts';

export interface Content {
  blocks: TextBlock[];
  textBytes: number;
  isListing: boolean;
  /** For each region, whether it is left out. */
  leftOut: Uint8Array;
}

export const sizeOf = (block: TextBlock): number => block.end - block.start;
export const isLink = (block: TextBlock): boolean => block.linkBytes > sizeOf(block) * 0.6;
const sum = (blocks: TextBlock[]): number => blocks.reduce((bytes, block) => bytes + sizeOf(block), 0);

export function findContent({ regions, blocks }: Outline): Content {
  const weights = new Int32Array(regions.length);
  for (const block of blocks)
    weights[block.region.index] = (weights[block.region.index] as number) + sizeOf(block) - block.linkBytes;
  for (const { index, parent } of regions.toReversed())
    if (parent) weights[parent.index] = (weights[parent.index] as number) + (weights[index] as number);
  const leftOut = new Uint8Array(regions.length);
  for (const { index, parent, hints } of regions) {
    const isHinted =
      hints & (HINT.boilerplate | HINT.comments) && (weights[index] as number) <= (weights[0] as number) / 2;
    if (isHinted || (parent && leftOut[parent.index])) leftOut[index] = 1;
  }
  const unhinted = blocks.filter((block) => !leftOut[block.region.index] && !isBlank(block.start, block.end));
  const prose = unhinted.filter((block) => !isLink(block));
  const isListing = sum(prose) * 2 < sum(unhinted);
  const kept = isListing ? unhinted : prose;
  return { blocks: kept, textBytes: sum(kept), isListing, leftOut };
}
