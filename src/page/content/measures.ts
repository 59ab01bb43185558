// Sizes of blocks and regions. Text is measured in bytes, without its white space.
import type { Region, TextBlock } from '../html/outline.ts';
import { HEADING } from '../html/tags.ts';

const MAX_LINK_SHARE = 0.6;
const MIN_PROSE_BYTES = 80;

export const sizeOf = (block: TextBlock): number => block.end - block.start;
export const unlinkedSizeOf = (block: TextBlock): number => sizeOf(block) - block.linkBytes;
export const isHeading = (block: TextBlock): boolean => (block.region.tag.flags & HEADING) !== 0;

/** Most of its text is in links. */
export const isLink = (block: TextBlock): boolean => block.linkBytes > sizeOf(block) * MAX_LINK_SHARE;

/** It is long enough to show where a page's writing is. */
export const isProse = (block: TextBlock): boolean => unlinkedSizeOf(block) >= MIN_PROSE_BYTES && !isLink(block);

export function sumOver(blocks: TextBlock[], measure: (block: TextBlock) => number): number {
  let sum = 0;
  for (const block of blocks) sum += measure(block);
  return sum;
}

/** For each region, a number that is summed over the blocks inside it. */
export class RegionSums {
  readonly #sums: number[];

  constructor(regions: Region[], blocks: TextBlock[], measure: (block: TextBlock) => number) {
    const sums = new Array<number>(regions.length).fill(0);
    for (const block of blocks) sums[block.region.index] = (sums[block.region.index] as number) + measure(block);
    for (let index = regions.length - 1; index > 0; index--) {
      const parent = (regions[index] as Region).parent as Region;
      sums[parent.index] = (sums[parent.index] as number) + (sums[index] as number);
    }
    this.#sums = sums;
  }

  get total(): number {
    return this.#sums[0] as number;
  }

  of(region: Region): number {
    return this.#sums[region.index] as number;
  }
}

/** Gives a test for whether a block is inside one of `chosen`, which are in the order of `regions`. */
export function insideTest(regions: Region[], chosen: Region[]): (block: TextBlock) => boolean {
  const isInside = new Uint8Array(regions.length);
  for (const { index } of chosen) isInside[index] = 1;
  for (let index = (chosen[0]?.index ?? regions.length) + 1; index < regions.length; index++) {
    if (isInside[((regions[index] as Region).parent as Region).index]) isInside[index] = 1;
  }
  return (block) => isInside[block.region.index] === 1;
}

export function blocksOutside(regions: Region[], blocks: TextBlock[], chosen: Region[]): TextBlock[] {
  if (chosen.length === 0) return blocks;
  const isInside = insideTest(regions, chosen);
  return blocks.filter((block) => !isInside(block));
}

/** `region` and the regions around it, innermost first. */
export function ancestryOf(region: Region | undefined): Set<Region> {
  const ancestry = new Set<Region>();
  for (let each = region; each; each = each.parent) ancestry.add(each);
  return ancestry;
}
