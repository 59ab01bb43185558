// Leaves out what a page's own markup calls navigation, a sidebar, comments and the like.
import { HINT } from '../html/hints.ts';
import type { Region, TextBlock } from '../html/outline.ts';
import { isParagraph, isPrice } from './block-kinds.ts';
import {
  ancestryOf,
  blocksOutside,
  insideTest,
  isHeading,
  isLink,
  RegionSums,
  sizeOf,
  sumOver,
  unlinkedSizeOf,
} from './measures.ts';

const MOST = 0.5;
const LEFT_OUT = HINT.boilerplate | HINT.footer | HINT.label;
const MAY_BE_LEFT_OUT = LEFT_OUT | HINT.header | HINT.comments | HINT.doubtful;
/** A `main` with less of the page's text than this may hold only a title, with the content after it. */
const MIN_MAIN_SHARE = 0.2;

/** The blocks in `part`, and those from the main heading down to it. */
export function narrowTo(
  part: Region,
  regions: Region[],
  blocks: TextBlock[],
  heading: TextBlock | undefined,
): TextBlock[] {
  const isInside = insideTest(regions, [part]);
  const start = blocks.find(isInside)?.index ?? 0;
  const top = heading?.index ?? start;
  return blocks.filter((block) => isInside(block) || block === heading || (block.index > top && block.index < start));
}

/** The innermost `main` that holds the content. What stands outside it and has a hint does not weigh against it. */
function mainOf(hinted: Region[], regions: Region[], blocks: TextBlock[]): Region | undefined {
  const mains = hinted.filter(({ hints }) => hints & HINT.main);
  if (mains.length === 0) return undefined;
  const around = ancestryOf(mains[0]);
  const isInMain = insideTest(regions, mains);
  const isHinted = insideTest(
    regions,
    hinted.filter((region) => region.hints & (LEFT_OUT | HINT.header) && !around.has(region)),
  );
  const sizes = new RegionSums(regions, blocks, (block) => {
    if (isInMain(block)) return sizeOf(block);
    return isHinted(block) ? 0 : unlinkedSizeOf(block);
  });
  const largest = mains.reduce((best, main) => (sizes.of(main) > sizes.of(best) ? main : best));
  return sizes.of(largest) > sizes.total * MIN_MAIN_SHARE ? largest : undefined;
}

/** A box in `main` with a price and no link to another page is where the page's own product is bought. */
function withoutOffers(hinted: Region[], regions: Region[], blocks: TextBlock[]): Region[] {
  const prices = blocks.filter(isPrice);
  if (prices.length === 0) return hinted;
  const priceCounts = new RegionSums(regions, prices, () => 1);
  const linkCounts = new RegionSums(regions, blocks, (block) => Number(isLink(block)));
  return hinted.filter(
    (region) => region.hints & HINT.comments || priceCounts.of(region) === 0 || linkCounts.of(region) > 0,
  );
}

/** No hint removes the main heading, or most of the page's text. */
export function withoutHinted(regions: Region[], pageBlocks: TextBlock[], heading: TextBlock | undefined): TextBlock[] {
  const hinted = regions.filter(({ hints }) => hints !== 0);
  if (hinted.length === 0) return pageBlocks;
  const main = mainOf(hinted, regions, pageBlocks);
  const inMain = main ? narrowTo(main, regions, pageBlocks, heading) : pageBlocks;
  const spared = new Set([...ancestryOf(heading?.region), ...ancestryOf(main)]);
  const sizes = new RegionSums(regions, inMain, unlinkedSizeOf);
  const unspared = hinted.filter((region) => region.hints & MAY_BE_LEFT_OUT && !spared.has(region));
  const removable =
    main && unspared.some((region) => sizes.of(region) > 0) ? withoutOffers(unspared, regions, inMain) : unspared;
  const small = removable.filter((region) => sizes.of(region) <= sizes.total * MOST);

  const isSiteHeader = ({ hints, index }: Region): boolean =>
    (hints & HINT.header) !== 0 && (heading ? index < heading.region.index : !main);
  let blocks = blocksOutside(
    regions,
    inMain,
    small.filter((region) => region.hints & LEFT_OUT || isSiteHeader(region)),
  );
  // The page is a list of links, such as a table of contents.
  if (blocks.length === 0 || (main && blocks.every(isHeading))) return inMain;

  // Comments may be longer than their post. Where there is no post, as in a forum, they are the content.
  const keepsMost = (kept: TextBlock[]): boolean =>
    kept === blocks || sumOver(kept, unlinkedSizeOf) >= sumOver(blocks, unlinkedSizeOf) * MOST;
  const uncommented = blocksOutside(
    regions,
    blocks,
    removable.filter(({ hints }) => hints & HINT.comments),
  );
  if (uncommented.some(isParagraph) || keepsMost(uncommented)) blocks = uncommented;

  const certain = blocksOutside(
    regions,
    blocks,
    small.filter(({ hints }) => hints & HINT.doubtful),
  );
  return keepsMost(certain) && !certain.every(isHeading) ? certain : blocks;
}
