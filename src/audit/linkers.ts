import { kindOf, LINK, targetOf } from '../store/packed-links.ts';
import type { Store } from '../store/store.ts';
import type { Linkers } from './rule.ts';

const NAMES_KEPT = 3;

interface Inbound {
  followed: number;
  nofollow: number;
  /** Redirects and canonicals. */
  forwards: number;
  sources: number[];
}

/** Who links to each of the pages that an audit may need to know that of. Takes one pass over all links. */
export class LinkerIndex {
  readonly #store: Store;
  readonly #base: string;
  readonly #inbound = new Map<number, Inbound>();

  constructor(store: Store, base: string, isWanted: (id: number) => boolean) {
    this.#store = store;
    this.#base = base;
    for (const { id, links, isRedirect } of store.visits.allLinks()) {
      for (const link of links) {
        const target = targetOf(link);
        const kind = kindOf(link);
        // A canonical is among the page's ordinary links too.
        if (!isWanted(target) || (kind === LINK.forward && !isRedirect)) continue;
        const inbound = this.#inbound.get(target) ?? { followed: 0, nofollow: 0, forwards: 0, sources: [] };
        this.#inbound.set(target, inbound);
        inbound[isRedirect ? 'forwards' : kind === LINK.nofollow ? 'nofollow' : 'followed']++;
        if (inbound.sources.length < NAMES_KEPT) inbound.sources.push(id);
      }
    }
  }

  of(id: number): Linkers | undefined {
    const inbound = this.#inbound.get(id);
    if (!inbound) return undefined;
    const names = inbound.sources.map((source) => this.#base + this.#store.urls.pathOf(source));
    return { followed: inbound.followed + inbound.forwards, nofollow: inbound.nofollow, names };
  }

  /** True when only redirects lead to it. */
  isMidChain(id: number): boolean {
    const inbound = this.#inbound.get(id);
    return inbound !== undefined && inbound.followed + inbound.nofollow === 0;
  }
}
