// From a page's title and content to the bounded list of hashes that is stored.
import { BLOCK, type Blocks, kindOfBlock, MAX_BLOCKS, packBlock, sumOfHashes } from '../../model/blocks.ts';
import type { TextBlock } from '../html/outline.ts';
import { partsOfTitle } from '../titles.ts';
import { hashOfPageText, hashOfText } from './block-hash.ts';
import { kindOf } from './block-kinds.ts';

const MAX_TITLE_PARTS = 4;
/** The most and the fewest blocks that are kept at each end of a folded page. */
const MAX_END_BLOCKS = (MAX_BLOCKS - MAX_TITLE_PARTS - 2) / 2;
const MIN_END_BLOCKS = 12;

export const packEach = (blocks: TextBlock[]): number[] =>
  blocks.map((block) => packBlock(hashOfPageText(block.start, block.end), kindOf(block)));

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
