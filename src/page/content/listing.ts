import type { Region, TextBlock } from '../html/outline.ts';
import { blocksOutside, isLink, RegionSums, sizeOf, sumOver } from './measures.ts';

const MIN_ITEMS = 3;
/** The columns of a layout are siblings with links too, but one of them is far the largest. */
const MAX_ITEM_SHARE = 0.45;
const MOST = 0.5;

/** Siblings that each have a link of their own, such as a post's title above its summary. */
function itemsOf(regions: Region[], blocks: TextBlock[]): Region[] {
  const sizes = new RegionSums(regions, blocks, sizeOf);
  const links = new RegionSums(regions, blocks, (block) => Number(isLink(block)));
  const candidates = regions.filter(
    (region) => links.of(region) > 0 && sizes.of(region) <= sizes.total * MAX_ITEM_SHARE,
  );
  const counts = new Map<Region | undefined, number>();
  for (const { parent } of candidates) counts.set(parent, (counts.get(parent) ?? 0) + 1);
  return candidates.filter(({ parent }) => (counts.get(parent) as number) >= MIN_ITEMS);
}

/** True when links, and items that lead to other pages, are most of the text. */
export function isListing(regions: Region[], blocks: TextBlock[]): boolean {
  if (!blocks.some(isLink)) return false;
  const rest = blocksOutside(regions, blocks, itemsOf(regions, blocks));
  return sumOver(rest, (block) => (isLink(block) ? 0 : sizeOf(block))) < sumOver(blocks, sizeOf) * MOST;
}
