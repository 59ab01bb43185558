import { kindOf, LINK, targetOf } from '../../store/packed-links.ts';
import type { Store } from '../../store/store.ts';
import type { Linkers } from '../rule.ts';
import { MARK, type UrlIndex } from '../url-index.ts';

const NAMES_KEPT = 10;

/** Counts the links to each URL, and keeps the first sources of some. Takes one pass over all links. */
export class LinkerIndex {
  readonly #store: Store;
  readonly #base: string;
  readonly #followed: Uint32Array;
  readonly #nofollow: Uint32Array;
  readonly #redirects: Uint32Array;
  readonly #fromWanted: Uint32Array;
  readonly #sources = new Map<number, number[]>();

  constructor(store: Store, base: string, index: UrlIndex, needsNames: (id: number) => boolean) {
    this.#store = store;
    this.#base = base;
    this.#followed = new Uint32Array(index.size);
    this.#nofollow = new Uint32Array(index.size);
    this.#redirects = new Uint32Array(index.size);
    this.#fromWanted = new Uint32Array(index.size);
    const count = (counts: Uint32Array, id: number): void => {
      counts[id] = (counts[id] as number) + 1;
    };

    for (const { id, links, isRedirect } of store.visits.allLinks()) {
      const isWanted = index.has(id, MARK.wanted) || index.standingOf(id) === 'indexable';
      for (const link of links) {
        const target = targetOf(link);
        const kind = kindOf(link);
        // A canonical is among the page's ordinary links too.
        if (!isRedirect && (kind === LINK.forward || target === id)) continue;
        if (isRedirect) count(this.#redirects, target);
        else count(kind === LINK.nofollow ? this.#nofollow : this.#followed, target);
        if (isWanted) count(this.#fromWanted, index.endOf(target));
        if (needsNames(target)) this.#addSource(target, id, isWanted);
      }
    }
  }

  /** Known for a URL that is or seems missing, that redirects, or that no followed link leads to. */
  of(id: number): Linkers | undefined {
    const sources = this.#sources.get(id);
    if (!sources) return undefined;
    return {
      followed: (this.#followed[id] as number) + (this.#redirects[id] as number),
      nofollow: this.#nofollow[id] as number,
      names: sources.map((source) => this.#base + this.#store.urls.pathOf(source)),
    };
  }

  /** The links to it from pages that are indexable or wanted, also through redirects and variants. */
  wantedLinksTo(id: number): number {
    return this.#fromWanted[id] ?? 0;
  }

  /** True when only redirects lead to it. */
  isMidChain(id: number): boolean {
    return this.#redirects[id] !== 0 && this.#followed[id] === 0 && this.#nofollow[id] === 0;
  }

  #addSource(target: number, source: number, isWanted: boolean): void {
    const sources = this.#sources.get(target);
    if (!sources) this.#sources.set(target, [source]);
    else if (sources.length < NAMES_KEPT) sources.push(source);
    // The page that makes a broken link an error must be named, however many others came before it.
    else if (isWanted && this.#fromWanted[target] === 1) sources[0] = source;
  }
}
