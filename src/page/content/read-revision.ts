// Reads the version of a page that its date follows.
import { BLOCK, type Blocks, encodeBlocks, NO_BLOCKS, packBlock } from '../../model/blocks.ts';
import { packRevision } from '../../model/revision.ts';
import type { Scan } from '../html/scan.ts';
import { setOwnHost } from '../html/strings.ts';
import { listAt, wasm } from '../html/wasm.ts';
import type { Thing } from '../structured-data.ts';
import { separateFigures } from './figures.ts';
import type { Content } from './find-content.ts';
import { fold, packContent } from './pack-blocks.ts';
import { hashOfOffers } from './subject.ts';
import { timeFinderFor } from './times.ts';

/** How many pictures or blocks of links are kept at each end, where a template's stand. The others are added up. */
const END_TARGETS = 3;

export interface RevisionSources {
  url: string;
  scan: Scan;
  things: Thing[];
  /** The content that was found last, and its blocks as they are stored. */
  content: Content;
  textBlocks: Blocks;
  nowMs: number;
}

function packTargets(hashes: Uint32Array): Blocks {
  const packed = hashes.map((hash) => packBlock(hash, BLOCK.line));
  if (packed.length <= 2 * END_TARGETS + 1) return packed;
  const middle = fold(packed.subarray(END_TARGETS, -END_TARGETS));
  return Uint32Array.of(...packed.subarray(0, END_TARGETS), ...middle, ...packed.subarray(-END_TARGETS));
}

/** Gives it in the form in which it travels in a visit. */
export function readRevision({ url, scan, things, content, textBlocks, nowMs }: RevisionSources): string {
  const context = { times: timeFinderFor(scan), nowMs, isListing: content.isListing };
  const { blocks, figures } = separateFigures(content.packed, false, context);
  const comments = content.comments.length > 0 && separateFigures(content.comments, true, context).blocks;

  setOwnHost(/\/\/(?:www\.)?([^/]*)/.exec(url)?.[1] ?? '');
  const targets = listAt(wasm.hashTargets());
  const linksStart = 1 + (targets[0] as number);
  const offers = hashOfOffers(things, scan.title);
  const revision = {
    blocks: blocks === content.packed ? textBlocks : packContent(scan.title, blocks),
    figures,
    pictures: packTargets(targets.subarray(1, linksStart)),
    links: packTargets(targets.subarray(linksStart)),
    offers: offers === undefined ? NO_BLOCKS : Uint32Array.of(packBlock(offers, BLOCK.price)),
    comments: comments ? Uint32Array.from(fold(comments)) : NO_BLOCKS,
  };
  return encodeBlocks(packRevision(revision, textBlocks));
}
