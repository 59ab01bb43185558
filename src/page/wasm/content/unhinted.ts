// Leaves out the boilerplate that has no hint, by its links and its place. It is not used for listings.
import { Region, TextBlock } from '../html/outline';
import { TEXT_PART, tagNamed } from '../html/tags';
import { isHeading, isLink, isProse, sizeOf, unlinkedSizeOf } from './measures';
import { blocksOutside, narrowTo, RegionSet, RegionSums, regionsAround } from './regions';

const ARTICLE = tagNamed('article');

const MIN_ARTICLE_BYTES = 500;
const MIN_ARTICLE_SHARE = 0.8;
/** For any other element around the heading, which may be only the largest section of the page. */
const MIN_SECTION_SHARE = 0.95;
/** For an `article` that also has the main heading. */
const MIN_HEADED_ARTICLE_SHARE = 0.6;
/** With this much text around its links, a block is a sentence. */
const MIN_SENTENCE_BYTES = 20;
/** A longer heading says something, and is no label such as "Read more". */
const MAX_LABEL_BYTES = 28;
const MIN_REMAINING_SHARE = 0.4;
const MAX_TEXT_PART_DEPTH = 8;

/** The element of the layout that a block stands in, past any paragraph, list or table. */
function containerOf(block: TextBlock): Region {
  let region = block.region;
  for (let depth = 0; depth < MAX_TEXT_PART_DEPTH && region.tag.flags & TEXT_PART; depth++)
    region = region.parent as Region;
  return region;
}

/** The innermost element that holds nearly all of the prose, and is an `article` or has the main heading. */
function articleOf(regions: Region[], prose: RegionSums, aroundHeading: RegionSet): Region | null {
  if (prose.total < MIN_ARTICLE_BYTES) return null;
  for (let index = regions.length - 1; index >= 0; index--) {
    const region = regions[index];
    const signs = i32(region.tag === ARTICLE) + i32(aroundHeading.has(region));
    const articleShare = signs === 2 ? MIN_HEADED_ARTICLE_SHARE : MIN_ARTICLE_SHARE;
    const minShare = region.tag === ARTICLE ? articleShare : MIN_SECTION_SHARE;
    if (signs > 0 && prose.of(region) >= prose.total * minShare) return region;
  }
  return null;
}

/** Drops blocks of links as navigation, unless they are part of the prose in their container. */
function withoutLinks(regions: Region[], blocks: TextBlock[], heading: TextBlock | null): TextBlock[] {
  const lastProse = new StaticArray<TextBlock | null>(regions.length);
  for (let i = 0; i < blocks.length; i++) if (isProse(blocks[i])) lastProse[containerOf(blocks[i]).index] = blocks[i];
  const kept: TextBlock[] = [];
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    const last = lastProse[containerOf(block).index];
    const isInProse = last !== null && (block.index < last.index || unlinkedSizeOf(block) >= MIN_SENTENCE_BYTES);
    if (!isLink(block) || block === heading || isInProse) kept.push(block);
  }
  return kept;
}

/** Drops a heading whose text was dropped, such as "Read more" above a list of links. */
function withoutBareHeadings(blocks: TextBlock[], pageBlocks: TextBlock[], heading: TextBlock | null): TextBlock[] {
  const kept: TextBlock[] = [];
  let at = 0;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    if (isHeading(block) && block !== heading && unlinkedSizeOf(block) <= MAX_LABEL_BYTES) {
      while (pageBlocks[at] !== block) at++;
      const next: TextBlock | null = i + 1 < blocks.length ? blocks[i + 1] : null;
      const nextOnPage: TextBlock | null = at + 1 < pageBlocks.length ? pageBlocks[at + 1] : null;
      const hasTextBeside = next !== null && !isHeading(next) && containerOf(next) === containerOf(block);
      if (next !== nextOnPage && !hasTextBeside) continue;
    }
    kept.push(block);
  }
  return kept;
}

/** `blocks` are what the hints left of `pageBlocks`. */
export function withoutUnhinted(
  regions: Region[],
  blocks: TextBlock[],
  pageBlocks: TextBlock[],
  heading: TextBlock | null,
  isThread: bool,
): TextBlock[] {
  const aroundHeading = regionsAround(regions, heading);
  const prose = new RegionSums(regions, blocks, (block) => (isProse(block) ? unlinkedSizeOf(block) : 0));
  const prices = new RegionSums(regions, blocks, (block) => i32(block.isPrice && !isLink(block)));
  const article: Region | null = isThread ? null : articleOf(regions, prose, aroundHeading);
  // A product's price and stock often stand apart from its description.
  const narrowed =
    article && prices.of(article) === prices.total ? narrowTo(article, regions, blocks, heading) : blocks;
  const kept = withoutLinks(regions, narrowed, heading);
  if (prose.total === 0 || isThread) return kept;

  // Drop the rest of a box that has lost most of its text, since that is only a label such as "Share:" or "Tags:".
  const before = new RegionSums(regions, pageBlocks, sizeOf);
  const after = new RegionSums(regions, kept, sizeOf);
  const sentences = new RegionSums(regions, kept, (block) =>
    i32(unlinkedSizeOf(block) > MAX_LABEL_BYTES && !isLink(block)),
  );
  const emptied: Region[] = [];
  for (let index = 0; index < regions.length; index++) {
    const region = regions[index];
    if (region.tag.flags & TEXT_PART || aroundHeading.has(region) || sentences.of(region) + prices.of(region) > 0)
      continue;
    if (after.of(region) < before.of(region) * MIN_REMAINING_SHARE) emptied.push(region);
  }
  return withoutBareHeadings(blocksOutside(regions, kept, emptied), pageBlocks, heading);
}
