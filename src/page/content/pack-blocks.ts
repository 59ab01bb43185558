// From a page's title and content to the bounded list of hashes that is stored.

import { addHash, BLOCK, type Blocks, kindOfBlock, MAX_BLOCKS, packBlock } from '../../model/blocks.ts';
import { partsOfTitle } from '../../text/titles.ts';
import { hashOfText } from './block-hash.ts';

const MAX_TITLE_PARTS = 4;
/** The most and the fewest blocks that are kept at each end of a folded page. */
const MAX_END_BLOCKS = (MAX_BLOCKS - MAX_TITLE_PARTS - 2) / 2;
const MIN_END_BLOCKS = 12;

/** How many blocks to keep at one end. The count follows the hashes, so that a new banner seldom moves the fold. */
function keptCountOf(fromEnd: Blocks): number {
  let largest = MIN_END_BLOCKS;
  for (let i = MIN_END_BLOCKS; i < fromEnd.length; i++)
    if ((fromEnd[i] as number) > (fromEnd[largest] as number)) largest = i;
  return largest;
}

/** One paragraph for all of the paragraphs, and one line for the rest. */
export function fold(blocks: Blocks): number[] {
  let paragraphs: number | undefined;
  let lines: number | undefined;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as number;
    if (kindOfBlock(block) === BLOCK.paragraph) paragraphs = addHash(paragraphs ?? 0, block);
    else lines = addHash(lines ?? 0, block);
  }
  const folded: number[] = [];
  if (paragraphs !== undefined) folded.push(packBlock(paragraphs, BLOCK.paragraph));
  if (lines !== undefined) folded.push(packBlock(lines, BLOCK.line));
  return folded;
}

function withMiddleFolded(packed: Blocks): ArrayLike<number>[] {
  const start = keptCountOf(packed.subarray(0, MAX_END_BLOCKS + 1));
  const end = packed.length - keptCountOf(packed.subarray(-MAX_END_BLOCKS - 1).toReversed());
  return [packed.subarray(0, start), fold(packed.subarray(start, end)), packed.subarray(end)];
}

function packTitle(title: string): number[] {
  const parts = partsOfTitle(title);
  if (parts.length > MAX_TITLE_PARTS) parts.splice(1, 0, parts.splice(1, parts.length - MAX_TITLE_PARTS + 1).join(''));
  return parts.map((part) => packBlock(hashOfText(part), BLOCK.title));
}

export function packContent(title: string, packed: Blocks): Blocks {
  const content = packed.length <= MAX_BLOCKS - MAX_TITLE_PARTS ? [packed] : withMiddleFolded(packed);
  const blocks = new Uint32Array(MAX_BLOCKS);
  let count = 0;
  for (const part of [packTitle(title), ...content]) {
    blocks.set(part, count);
    count += part.length;
  }
  return blocks.subarray(0, count);
}
