import { Region, TextBlock } from '../html/outline';
import { isLink, sizeOf, sumOver } from './measures';
import { blocksOutside, countLinks, RegionSums } from './regions';

const MIN_ITEMS = 3;
/** An item has at most this share of the text. That rules out a layout's columns, of which one holds most of it. */
const MAX_ITEM_SHARE = 0.45;
const MOST = 0.5;

/** Siblings that each have a link of their own, such as a post's title above its summary. */
function itemsOf(regions: Region[], blocks: TextBlock[]): Region[] {
  const sizes = new RegionSums(regions, blocks, sizeOf);
  const links = countLinks(regions, blocks);
  const candidates: Region[] = [];
  const countsByParent = new StaticArray<i32>(regions.length);
  for (let index = 1; index < regions.length; index++) {
    const region = regions[index];
    if (links.of(region) === 0 || sizes.of(region) > sizes.total * MAX_ITEM_SHARE) continue;
    candidates.push(region);
    countsByParent[(region.parent as Region).index]++;
  }
  const items: Region[] = [];
  for (let i = 0; i < candidates.length; i++) {
    if (countsByParent[(candidates[i].parent as Region).index] >= MIN_ITEMS) items.push(candidates[i]);
  }
  return items;
}

/** True when links, and items that lead to other pages, are most of the text. */
export function isListing(regions: Region[], blocks: TextBlock[]): bool {
  if (!blocks.some((block) => isLink(block))) return false;
  const rest = blocksOutside(regions, blocks, itemsOf(regions, blocks));
  return sumOver(rest, (block) => (isLink(block) ? 0 : sizeOf(block))) < sumOver(blocks, sizeOf) * MOST;
}
