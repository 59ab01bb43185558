// Internal PageRank. Redirects and variants are folded into the pages that they lead to.

import type { LinkTable } from '../../store/audit-links.ts';
import { isFollowedLink, targetOf } from '../../store/packed-links.ts';
import type { VisitTable } from '../../store/visit-table.ts';
import type { UrlIndex } from '../url-index.ts';

const DAMPING = 0.85;
const MAX_ROUNDS = 40;
/** The rounds end once no more than this share of all rank still moves. */
const SETTLED = 0.001;
const CHUNK_LENGTH = 2 ** 16;

/** Stores each page's links as its id, their number and their targets. Gives each page's number of links. */
function storeEdges(visits: VisitTable, table: LinkTable, pageOf: Uint32Array): Uint32Array {
  const outCounts = new Uint32Array(pageOf.length);
  const lastLinkedBy = new Uint32Array(pageOf.length);
  let chunk: number[] = [];
  for (const { id, links, isRedirect } of visits.allLinks()) {
    const source = pageOf[id];
    if (isRedirect || !source) continue;
    const start = chunk.push(source, 0);
    for (const link of links) {
      const target = isFollowedLink(link) ? pageOf[targetOf(link)] : 0;
      if (!target || target === source || lastLinkedBy[target] === id) continue;
      lastLinkedBy[target] = id;
      chunk.push(target);
    }
    chunk[start - 1] = chunk.length - start;
    outCounts[source] = (outCounts[source] as number) + chunk.length - start;
    if (chunk.length < CHUNK_LENGTH) continue;
    table.addEdges(Uint32Array.from(chunk));
    chunk = [];
  }
  if (chunk.length > 0) table.addEdges(Uint32Array.from(chunk));
  return outCounts;
}

/** Adds to `received` what each page passes along its links, and gives the sum of that. */
function passRank(table: LinkTable, ranks: Float32Array, outCounts: Uint32Array, received: Float32Array): number {
  let passed = 0;
  for (const chunk of table.edgeChunks()) {
    for (let at = 0; at < chunk.length; ) {
      const source = chunk[at++] as number;
      const count = chunk[at++] as number;
      if (count === 0) continue;
      const share = (DAMPING * (ranks[source] as number)) / (outCounts[source] as number);
      passed += share * count;
      for (const end = at + count; at < end; at++) {
        const target = chunk[at] as number;
        received[target] = (received[target] as number) + share;
      }
    }
  }
  return passed;
}

export class LinkScores {
  /** The average page has 1. */
  readonly #ranks: Float32Array;
  /** The rank of a page that nothing links to. */
  #lowest = 1;
  #highest = 0;

  constructor(visits: VisitTable, table: LinkTable, index: UrlIndex) {
    const pageOf = new Uint32Array(index.size).map((_, id) => {
      const end = index.endOf(id);
      return index.standingOf(end) === 'indexable' || index.reasonOf(end) === 'noindex' ? end : 0;
    });
    const pages = pageOf.filter((page, id) => page !== 0 && page === id);
    const outCounts = storeEdges(visits, table, pageOf);
    const ranks = new Float32Array(index.size).fill(1);
    const received = new Float32Array(index.size);
    this.#ranks = ranks;

    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.#lowest = 1 - passRank(table, ranks, outCounts, received.fill(0)) / pages.length;
      let moved = 0;
      for (const id of pages) {
        const rank = this.#lowest + (received[id] as number);
        moved += Math.abs(rank - (ranks[id] as number));
        ranks[id] = rank;
      }
      if (moved <= SETTLED * pages.length) break;
    }
    for (const id of pages)
      if (index.standingOf(id) === 'indexable') this.#highest = Math.max(this.#highest, this.rankOf(id));
  }

  rankOf(id: number): number {
    return this.#ranks[id] ?? 0;
  }

  /** From 0, for a page that nothing links to, to 100 for the best linked. */
  scoreOf(id: number): number {
    const range = Math.log(this.#highest / this.#lowest);
    return range > SETTLED ? Math.max(0, Math.round((100 * Math.log(this.rankOf(id) / this.#lowest)) / range)) : 0;
  }
}
