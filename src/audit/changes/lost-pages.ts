// The pages that Google could index at the `--baseline`, and where they lead now.
import type { UrlIndex } from '../url-index.ts';

export class BaselinePages {
  /** Where the seed's redirects end. */
  readonly homeId: number;
  readonly #wasIndexable: Uint8Array;
  readonly #arrivals = new Map<number, number>();

  constructor(urls: Iterable<string>, idOf: (url: string) => number | undefined, index: UrlIndex, homeId: number) {
    this.homeId = homeId;
    this.#wasIndexable = new Uint8Array(index.size);
    for (const url of urls) {
      const id = idOf(url);
      if (id === undefined) continue;
      this.#wasIndexable[id] = 1;
      const end = index.endOf(id);
      if (end !== id) this.#arrivals.set(end, this.arrivalsAt(end) + 1);
    }
  }

  has(id: number): boolean {
    return this.#wasIndexable[id] === 1;
  }

  /** How many of them now redirect to this URL, name it as canonical or repeat it. */
  arrivalsAt(id: number): number {
    return this.#arrivals.get(id) ?? 0;
  }
}
