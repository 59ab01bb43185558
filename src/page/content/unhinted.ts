// Leaves out the boilerplate that has no hint, by its links and its place. A listing does not come here.
import type { Region, TextBlock } from '../html/outline.ts';
import { TEXT_PART } from '../html/tags.ts';
import { isPrice } from './block-kinds.ts';
import { narrowTo } from './hinted.ts';
import {
  ancestryOf,
  blocksOutside,
  isHeading,
  isLink,
  isProse,
  RegionSums,
  sizeOf,
  unlinkedSizeOf,
} from './measures.ts';

const MIN_ARTICLE_BYTES = 500;
const MIN_ARTICLE_SHARE = 0.8;
/** For an `article` that also has the main heading. */
const MIN_HEADED_ARTICLE_SHARE = 0.6;
/** With this much text around its links, a block is a sentence. */
const MIN_SENTENCE_BYTES = 20;
const MIN_REMAINING_SHARE = 0.4;
const MAX_TEXT_PART_DEPTH = 8;

/** The element of the layout that a block stands in, past any paragraph, list or table. */
function containerOf(block: TextBlock): Region {
  let { region } = block;
  for (let depth = 0; depth < MAX_TEXT_PART_DEPTH && region.tag.flags & TEXT_PART; depth++)
    region = region.parent as Region;
  return region;
}

/** The innermost element that holds nearly all of the prose, and is an `article` or has the main heading. */
function articleOf(regions: Region[], prose: RegionSums, aroundHeading: Set<Region>): Region | undefined {
  if (prose.total < MIN_ARTICLE_BYTES) return undefined;
  return regions.findLast((region) => {
    const signs = Number(region.tag.name === 'article') + Number(aroundHeading.has(region));
    return signs > 0 && prose.of(region) >= prose.total * (signs === 2 ? MIN_HEADED_ARTICLE_SHARE : MIN_ARTICLE_SHARE);
  });
}

/** Links in the midst of prose belong to it. Those before or after it lead on to other pages. */
function withoutLinks(blocks: TextBlock[], heading: TextBlock | undefined): TextBlock[] {
  const lastProse = new Map<Region, number>();
  for (const block of blocks) if (isProse(block)) lastProse.set(containerOf(block), block.index);
  return blocks.filter((block) => {
    if (!isLink(block) || block === heading) return true;
    const last = lastProse.get(containerOf(block));
    return last !== undefined && (block.index < last || unlinkedSizeOf(block) >= MIN_SENTENCE_BYTES);
  });
}

/** A heading goes with the text under it, as "Read more" goes with its links. */
function withoutBareHeadings(
  blocks: TextBlock[],
  pageBlocks: TextBlock[],
  heading: TextBlock | undefined,
): TextBlock[] {
  let at = 0;
  return blocks.filter((block, i) => {
    if (!isHeading(block) || block === heading) return true;
    while (pageBlocks[at] !== block) at++;
    const next = blocks[i + 1];
    return (
      next === pageBlocks[at + 1] ||
      (next !== undefined && !isHeading(next) && containerOf(next) === containerOf(block))
    );
  });
}

/** `blocks` are what the hints left of `pageBlocks`. */
export function withoutUnhinted(
  regions: Region[],
  blocks: TextBlock[],
  pageBlocks: TextBlock[],
  heading: TextBlock | undefined,
): TextBlock[] {
  const aroundHeading = ancestryOf(heading?.region);
  const prose = new RegionSums(regions, blocks, (block) => (isProse(block) ? unlinkedSizeOf(block) : 0));
  const prices = new RegionSums(regions, blocks, (block) => Number(isPrice(block) && !isLink(block)));
  const article = articleOf(regions, prose, aroundHeading);
  // A product's price and stock often stand apart from its description.
  const isWhole = article && prices.of(article) === prices.total;
  const kept = withoutLinks(isWhole ? narrowTo(article, regions, blocks, heading) : blocks, heading);
  if (prose.total === 0) return kept;

  // A box that has lost most of its text is left with labels such as "Share:" or "Tags:".
  const before = new RegionSums(regions, pageBlocks, sizeOf);
  const after = new RegionSums(regions, kept, sizeOf);
  const emptied = regions.filter(
    (region) =>
      after.of(region) < before.of(region) * MIN_REMAINING_SHARE &&
      prose.of(region) + prices.of(region) === 0 &&
      !(region.tag.flags & TEXT_PART) &&
      !aroundHeading.has(region),
  );
  return withoutBareHeadings(blocksOutside(regions, kept, emptied), pageBlocks, heading);
}
