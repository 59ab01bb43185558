// Leaves out what a page's own markup calls navigation, a sidebar, comments and the like.
import { HINT } from '../html/hints';
import { Region, TextBlock } from '../html/outline';
import { tagNamed } from '../html/tags';
import { isParagraph } from './block-kinds';
import { areThread } from './comments';
import { isHeading, isLink, sizeOf, sumOver, unlinkedSizeOf } from './measures';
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

const ARTICLE = tagNamed('article');
const ASIDE = tagNamed('aside');
const BUTTON = tagNamed('button');

const MOST = 0.5;
const LEFT_OUT = HINT.boilerplate | HINT.footer | HINT.label;
const MAY_BE_LEFT_OUT = LEFT_OUT | HINT.header | HINT.comments | HINT.doubtful;
/** A `main` with less of the page's text than this may hold only a title, with the content after it. */
const MIN_MAIN_SHARE = 0.2;
const MIN_CARDS = 3;
/** A shorter heading is a label, such as "Related categories". */
const MIN_TITLE_BYTES = 40;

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

/** Spares what only looks like boilerplate: a note or a box of facts in the text, and the parts of a list's item. */
function withoutLookalikes(hinted: Region[], regions: Region[], blocks: TextBlock[], main: Region | null): Region[] {
  const articles = regions.filter((region) => region.tag === ARTICLE);
  const inArticle = regionsWithin(regions, articles);
  const actions = new RegionSums(regions, blocks, (block) => i32(isLink(block) || block.region.tag === BUTTON));
  const others: Region[] = [];
  for (let i = 0; i < hinted.length; i++) {
    const region = hinted[i];
    const hints = region.hints & MAY_BE_LEFT_OUT;
    const isInText = main !== null || inArticle.has(region);
    const isNote =
      region.tag === ASIDE && !(region.namedHints & MAY_BE_LEFT_OUT) && isInText && actions.of(region) === 0;
    // A class such as `author-ann` on an article describes it.
    const isItem = (region.tag === ARTICLE && hints === HINT.label) || (hints === HINT.header && inArticle.has(region));
    if (!isNote && !isItem) others.push(region);
  }
  return others;
}

function isDescription(block: TextBlock): bool {
  return isHeading(block) ? unlinkedSizeOf(block) >= MIN_TITLE_BYTES : isParagraph(block);
}

/** A listing's descriptions often stand outside `main`, or where an article has its byline. */
export function withDescriptions(
  regions: Region[],
  blocks: TextBlock[],
  pageBlocks: TextBlock[],
  heading: TextBlock | null,
): TextBlock[] {
  const hints = HINT.boilerplate | HINT.footer | HINT.header | HINT.comments | HINT.doubtful;
  const leftOut = regionsWithin(regions, withHints(regions, hints, regionsAround(regions, heading)));
  const start = heading ? heading.index : blocks[0].index;
  const all: TextBlock[] = [];
  for (let i = 0, at = 0; i < pageBlocks.length; i++) {
    const block = pageBlocks[i];
    if (at < blocks.length && blocks[at] === block) all.push(blocks[at++]);
    else if (block.index > start && !leftOut.has(block.region) && isDescription(block)) all.push(block);
  }
  return all;
}

/** On a page with no text of its own, titled items under the heading are what it lists, though they are called related. */
function withoutCards(hinted: Region[], regions: Region[], blocks: TextBlock[], heading: TextBlock): Region[] {
  const titles = new RegionSums(regions, blocks, (block) => i32(isHeading(block) && isLink(block)));
  const others: Region[] = [];
  for (let i = 0; i < hinted.length; i++) {
    const region = hinted[i];
    const isNamedOnly = region.tag.hints === 0 && !(region.hints & HINT.footer);
    if (!isNamedOnly || region.index < heading.region.index || titles.of(region) < MIN_CARDS) others.push(region);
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
  const hinted = withHints(regions, MAY_BE_LEFT_OUT, regionsAround(regions, heading).addAncestry(main));
  const unspared = withoutLookalikes(hinted, regions, inMain, main);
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
  if (heading && !blocks.some((block) => isParagraph(block) || block.isPrice))
    blocks = blocksOutside(regions, inMain, withoutCards(leftOut, regions, inMain, heading));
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
