// Leaves out what a page's own markup calls navigation, a sidebar, comments and the like.
import { HINT } from '../html/hints';
import { Region, TextBlock } from '../html/outline';
import { areThread } from './comments';
import { isHeading, sizeOf, sumOver, unlinkedSizeOf } from './measures';
import {
  blocksBesides,
  blocksOutside,
  countLinks,
  narrowTo,
  RegionSet,
  RegionSums,
  regionsAround,
  regionsWithin,
} from './regions';

const MOST = 0.5;
const LEFT_OUT = HINT.boilerplate | HINT.footer | HINT.label;
const MAY_BE_LEFT_OUT = LEFT_OUT | HINT.header | HINT.comments | HINT.doubtful;
/** A `main` with less of the page's text than this may hold only a title, with the content after it. */
const MIN_MAIN_SHARE = 0.2;

/** The regions that have one of `hints`, and are not among `spared`. */
function withHints(regions: Region[], hints: i32, spared: RegionSet | null = null): Region[] {
  const found: Region[] = [];
  for (let i = 0; i < regions.length; i++) {
    if (regions[i].hints & hints && !(spared !== null && spared.has(regions[i]))) found.push(regions[i]);
  }
  return found;
}

/** The innermost `main` that holds the content. Its share of the text is measured without the boilerplate outside it. */
function mainOf(regions: Region[], blocks: TextBlock[]): Region | null {
  const mains = withHints(regions, HINT.main);
  if (mains.length === 0) return null;
  const inMain = regionsWithin(regions, mains);
  const around = new RegionSet(regions).addAncestry(mains[0]);
  const hinted = regionsWithin(regions, withHints(regions, LEFT_OUT | HINT.header, around));
  let total: f64 = 0;
  for (let i = 0; i < blocks.length; i++) {
    if (inMain.has(blocks[i].region)) total += sizeOf(blocks[i]);
    else if (!hinted.has(blocks[i].region)) total += unlinkedSizeOf(blocks[i]);
  }
  const sizes = new RegionSums(regions, blocks, sizeOf);
  let largest = mains[0];
  for (let i = 1; i < mains.length; i++) if (sizes.of(mains[i]) > sizes.of(largest)) largest = mains[i];
  return sizes.of(largest) > total * MIN_MAIN_SHARE ? largest : null;
}

/** Spares a region that has a price and no link to another page: it is the buy box of the page's own product. */
function withoutOffers(hinted: Region[], regions: Region[], blocks: TextBlock[]): Region[] {
  const prices = blocks.filter((block) => block.isPrice);
  if (prices.length === 0) return hinted;
  const priceCounts = new RegionSums(regions, prices, () => 1);
  const linkCounts = countLinks(regions, blocks);
  const others: Region[] = [];
  for (let i = 0; i < hinted.length; i++) {
    const region = hinted[i];
    if (region.hints & HINT.comments || priceCounts.of(region) === 0 || linkCounts.of(region) > 0) others.push(region);
  }
  return others;
}

function keepsMost(kept: TextBlock[], blocks: TextBlock[]): bool {
  return kept === blocks || sumOver(kept, unlinkedSizeOf) >= sumOver(blocks, unlinkedSizeOf) * MOST;
}

function areAllHeadings(blocks: TextBlock[]): bool {
  return blocks.every((block) => isHeading(block));
}

export class Unmarked {
  constructor(
    public blocks: TextBlock[],
    /** The comments that were left out. */
    public comments: TextBlock[],
    public isThread: bool,
  ) {}
}

/** Drops the regions that are marked as boilerplate, except one that holds the main heading or most of the page's text. */
export function withoutHinted(
  regions: Region[],
  pageBlocks: TextBlock[],
  heading: TextBlock | null,
  isDeclaredThread: bool,
): Unmarked {
  const main = mainOf(regions, pageBlocks);
  const inMain = main ? narrowTo(main, regions, pageBlocks, heading) : pageBlocks;
  const unspared = withHints(regions, MAY_BE_LEFT_OUT, regionsAround(regions, heading).addAncestry(main));
  const sizes = new RegionSums(regions, inMain, unlinkedSizeOf);
  let holdsText = false;
  for (let i = 0; i < unspared.length; i++) if (sizes.of(unspared[i]) > 0) holdsText = true;
  const removable = main && holdsText ? withoutOffers(unspared, regions, inMain) : unspared;

  const leftOut: Region[] = [];
  const doubtful: Region[] = [];
  for (let i = 0; i < removable.length; i++) {
    const region = removable[i];
    if (sizes.of(region) > sizes.total * MOST) continue;
    const isSiteHeader = (region.hints & HINT.header) !== 0 && (heading ? region.index < heading.region.index : !main);
    if (region.hints & LEFT_OUT || isSiteHeader) leftOut.push(region);
    if (region.hints & HINT.doubtful) doubtful.push(region);
  }
  let blocks = blocksOutside(regions, inMain, leftOut);
  // Nothing but headings is left, so the page is a list of links such as a table of contents. Keep all of it.
  if (blocks.length === 0 || (main && areAllHeadings(blocks))) return new Unmarked(inMain, [], isDeclaredThread);

  const uncommented = blocksOutside(regions, blocks, withHints(removable, HINT.comments));
  let comments = blocksBesides(blocks, uncommented);
  const isThread = isDeclaredThread || (comments.length > 0 && areThread(regions, comments, uncommented, heading));
  if (isThread) comments = [];
  else blocks = uncommented;

  const certain = blocksOutside(regions, blocks, doubtful);
  return new Unmarked(keepsMost(certain, blocks) && !areAllHeadings(certain) ? certain : blocks, comments, isThread);
}
