// From a page's title and content to the bounded list of hashes that is stored.
import {
  BLOCK,
  type BlockKind,
  type Blocks,
  kindOfBlock,
  MAX_BLOCKS,
  packBlock,
  sumOfHashes,
} from '../../model/blocks.ts';
import { HINT } from '../html/hints.ts';
import type { TextBlock } from '../html/outline.ts';
import { TEXT } from '../html/page-text.ts';
import { HEADING } from '../html/tags.ts';
import { partsOfTitle } from '../titles.ts';
import { hashOfPageText, hashOfText } from './block-hash.ts';
import { sizeOf } from './find-content.ts';

const MAX_TITLE_PARTS = 4;
/** The most and the fewest blocks that are kept at each end of a folded page. */
const MAX_END_BLOCKS = (MAX_BLOCKS - MAX_TITLE_PARTS - 2) / 2;
const MIN_END_BLOCKS = 12;

const MIN_PARAGRAPH_BYTES = 80;
/** A block with a date or a byline in it is a label up to this size. */
const MAX_LABEL_BYTES = 200;
const MAX_PRICE_BYTES = 120;
const CURRENCY = String.raw`(?:\p{Sc}|USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|PLN|SEK|NOK|DKK|CZK|kr\.?|zł|Kč|руб\.?|円|元|원)`;
/** An amount with a word or two at most beside it, which "Free shipping over $50" is not. */
const PRICE = new RegExp(String.raw`^\D{0,12}(?:${CURRENCY}\d[\d.,'–-]*|\d[\d.,'–\s-]*${CURRENCY}){1,2}\D{0,12}$`, 'u');

function hasDigit({ start, end }: TextBlock): boolean {
  for (let at = start; at < end; at++) if ((TEXT[at] as number) >= 0x30 && (TEXT[at] as number) <= 0x39) return true;
  return false;
}

const hintsOf = ({ inlineHints, region }: TextBlock): number =>
  inlineHints | region.hints | (region.parent?.hints ?? 0);

export function isPrice(block: TextBlock): boolean {
  if (sizeOf(block) > MAX_PRICE_BYTES || !hasDigit(block)) return false;
  return (hintsOf(block) & HINT.price) !== 0 || PRICE.test(TEXT.toString('utf8', block.start, block.end));
}

function isParagraph(block: TextBlock): boolean {
  const size = sizeOf(block);
  if (size - block.linkBytes < MIN_PARAGRAPH_BYTES || block.region.tag.flags & HEADING) return false;
  return size > MAX_LABEL_BYTES || !(hintsOf(block) & (HINT.label | HINT.date));
}

function kindOf(block: TextBlock): BlockKind {
  if (isPrice(block)) return BLOCK.price;
  return isParagraph(block) ? BLOCK.paragraph : BLOCK.line;
}

/** Each block's hash and kind. On a page with no paragraph, the longest line stands for one. */
export function packEach(blocks: TextBlock[]): number[] {
  const kinds = blocks.map(kindOf);
  if (!kinds.includes(BLOCK.paragraph)) {
    const sizes = blocks.map((block, i) => (kinds[i] === BLOCK.line ? sizeOf(block) : 0));
    const longest = indexOfLargest(sizes);
    if (sizes[longest]) kinds[longest] = BLOCK.paragraph;
  }
  return blocks.map(({ start, end }, i) => packBlock(hashOfPageText(start, end), kinds[i] as BlockKind));
}

function indexOfLargest(numbers: number[]): number {
  return numbers.reduce((best, number, i) => (number > (numbers[best] as number) ? i : best), 0);
}

/** How many blocks to keep at one end. The count follows the hashes, so that a new banner seldom moves the cut. */
const keptCountOf = (fromEnd: number[]): number => MIN_END_BLOCKS + indexOfLargest(fromEnd.slice(MIN_END_BLOCKS));

function foldMiddle(packed: number[]): number[] {
  const start = keptCountOf(packed.slice(0, MAX_END_BLOCKS + 1));
  const end = packed.length - keptCountOf(packed.slice(-MAX_END_BLOCKS - 1).reverse());
  const middle = packed.slice(start, end);
  const paragraphs = middle.filter((block) => kindOfBlock(block) === BLOCK.paragraph);
  const lines = middle.filter((block) => kindOfBlock(block) !== BLOCK.paragraph);
  const folded = packed.slice(0, start);
  if (paragraphs.length > 0) folded.push(packBlock(sumOfHashes(paragraphs), BLOCK.paragraph));
  if (lines.length > 0) folded.push(packBlock(sumOfHashes(lines), BLOCK.line));
  return folded.concat(packed.slice(end));
}

function packTitle(title: string): number[] {
  const parts = partsOfTitle(title);
  if (parts.length > MAX_TITLE_PARTS) parts.splice(1, 0, parts.splice(1, parts.length - MAX_TITLE_PARTS + 1).join(''));
  return parts.map((part) => packBlock(hashOfText(part), BLOCK.title));
}

export function packContent(title: string, blocks: TextBlock[]): Blocks {
  const packed = packEach(blocks);
  const fits = packed.length <= MAX_BLOCKS - MAX_TITLE_PARTS;
  return new Uint32Array(packTitle(title).concat(fits ? packed : foldMiddle(packed)));
}
