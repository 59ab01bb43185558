// The content of the page that was scanned last. The rules that find it are in ../wasm/content/.
import { type Blocks, MAX_PASSAGES, type Passages } from '../../model/blocks.ts';
import { memory, numberAt } from '../html/memory.ts';
import { setTitle } from '../html/strings.ts';
import { wasm } from '../html/wasm.ts';

export interface Content {
  /** All of its blocks, with nothing folded. */
  packed: Blocks;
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

export function findContent(title: string): Content {
  wasm.findContent(setTitle(title));
  const address = wasm.packBlocks();
  return {
    packed: new Uint32Array(memory.buffer, address, wasm.blockCount()).slice(),
    bytes: wasm.contentBytes(),
    topIndex: wasm.topIndex(),
    isListing: wasm.isListing() === 1,
    hasProse: wasm.hasProse() === 1,
  };
}

/** The blocks of the content that was found last. */
export function contentBlocks(): TextBlock[] {
  const address = wasm.describeBlocks();
  const blocks: TextBlock[] = [];
  for (let i = 0; i < wasm.blockCount() * 4; i += 4) {
    blocks.push({
      index: numberAt(address, i),
      start: numberAt(address, i + 1),
      end: numberAt(address, i + 2),
      isLink: numberAt(address, i + 3) === 1,
    });
  }
  return blocks;
}

/** The passages of the content that was found last. A long page keeps those with the lowest hashes, as a sample. */
export function contentPassages(): Passages {
  const count = wasm.findPassages();
  const sorted = new Uint32Array(memory.buffer, wasm.passageHashes(), count).slice().sort();
  let kept = 0;
  for (let at = 0; at < count && kept < MAX_PASSAGES; at++)
    if (at === 0 || sorted[at] !== sorted[at - 1]) sorted[kept++] = sorted[at] as number;
  return sorted.subarray(0, kept);
}
