// The content of the page that was scanned last. The rules that find it are in ../wasm/content/.
import { type Blocks, MAX_PASSAGES, type Passages } from '../../model/blocks.ts';
import { setTitle } from '../html/strings.ts';
import { listAt, wasm } from '../html/wasm.ts';
import { SUBJECT, type Subject } from './subject.ts';

export interface Content {
  /** All of its blocks, with nothing folded. */
  packed: Blocks;
  /** The blocks of the comments on it, which are no part of it. */
  comments: Blocks;
  /** The size of its text, without white space. */
  bytes: number;
  /** The index among the page's blocks of the main heading, or else of the content's first block. */
  topIndex: number;
  /** Most of it is links to other pages, or their summaries. */
  isListing: boolean;
  /** One of its blocks is long enough to be the page's own writing. */
  hasProse: boolean;
}

export interface TextBlock {
  /** Its place among all of the page's blocks. */
  index: number;
  /** The addresses of its text, which has no white space. */
  start: number;
  end: number;
  /** Most of its text is in links. */
  isLink: boolean;
}

export function findContent(title: string, subject: Subject = SUBJECT.other): Content {
  wasm.findContent(setTitle(title), subject);
  return {
    packed: listAt(wasm.packBlocks(false)),
    comments: listAt(wasm.packBlocks(true)),
    bytes: wasm.contentBytes(),
    topIndex: wasm.topIndex(),
    isListing: wasm.isListing() === 1,
    hasProse: wasm.hasProse() === 1,
  };
}

/** The blocks of the content that was found last, or of the comments on it. */
export function contentBlocks(ofComments = false): TextBlock[] {
  const numbers = listAt(wasm.describeBlocks(ofComments));
  const blocks: TextBlock[] = [];
  for (let i = 0; i < numbers.length; i += 4) {
    blocks.push({
      index: numbers[i] as number,
      start: numbers[i + 1] as number,
      end: numbers[i + 2] as number,
      isLink: numbers[i + 3] === 1,
    });
  }
  return blocks;
}

/** The passages of the content that was found last. A long page keeps those with the lowest hashes, as a sample. */
export function contentPassages(): Passages {
  const sorted = listAt(wasm.hashPassages()).sort();
  let kept = 0;
  for (let at = 0; at < sorted.length && kept < MAX_PASSAGES; at++)
    if (at === 0 || sorted[at] !== sorted[at - 1]) sorted[kept++] = sorted[at] as number;
  return sorted.subarray(0, kept);
}
