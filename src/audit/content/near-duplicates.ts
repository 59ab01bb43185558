// Groups pages that are nearly alike. Only pages that share a key are compared (locality-sensitive hashing), and each
// with a few others at most, so the time is linear.
import { likenessOf, MIN_PAIRS, type Sample } from './samples.ts';

/** One changed word changes two pairs, and a sample errs by a few points, so this stands for "about 90% alike". */
const MIN_LIKENESS = 0.87;
/** Two pages that are 90% alike share one of their keys 99 times in 100. */
const KEYS = 6;
const PAIRS_PER_KEY = 3;
const MAX_GROUPS_PER_KEY = 6;
/** A key of 27 bits and an id of 26 fit in one number, which sorts without an object for each page. */
const ID_RANGE = 2 ** 26;

export interface PageComparer {
  sampleOf(id: number): Sample;
  /** False for two pages that are meant to be alike. */
  mayPair(id: number, otherId: number): boolean;
}

export class NearDuplicates {
  readonly #keys: Uint32Array[];
  /** Each page's way to the first page of its group, or 0 for that page and for one in no group. */
  readonly #leaders: Uint32Array;
  /** For the first page of a group: the number of the others, and one of them. */
  readonly #otherCounts: Uint32Array;
  readonly #members: Uint32Array;

  constructor(size: number) {
    this.#keys = Array.from({ length: KEYS }, () => new Uint32Array(size));
    this.#leaders = new Uint32Array(size);
    this.#otherCounts = new Uint32Array(size);
    this.#members = new Uint32Array(size);
  }

  add(id: number, sample: Sample): void {
    if (sample.length <= MIN_PAIRS) return;
    // The pairs fall into bins by their hash, and each key is made of the lowest pair in a few bins.
    const lowest = new Uint32Array(KEYS * PAIRS_PER_KEY);
    for (const pair of sample.subarray(1)) lowest[pair % lowest.length] ||= pair;
    for (const [index, keys] of this.#keys.entries()) {
      let key = 0;
      for (let bin = index * PAIRS_PER_KEY; bin < (index + 1) * PAIRS_PER_KEY; bin++)
        key = Math.imul(key ^ (lowest[bin] as number), 0x9e3779b1);
      keys[id] = key >>> 5;
    }
  }

  /** Call it once, after the last `add`. */
  formGroups(comparer: PageComparer): void {
    const entries = new Float64Array(this.#leaders.length);
    for (const keys of this.#keys.splice(0)) {
      let count = 0;
      for (const [id, key] of keys.entries()) if (key !== 0) entries[count++] = key * ID_RANGE + id;
      const sorted = entries.subarray(0, count).sort();
      const keyAt = (at: number): number => Math.floor((sorted[at] as number) / ID_RANGE);
      let start = 0;
      for (let end = 1; end <= count; end++) {
        if (end < count && keyAt(end) === keyAt(start)) continue;
        if (end - start > 1) this.#compare(sorted.subarray(start, end), comparer);
        start = end;
      }
    }
  }

  /** Undefined for a page in no group. `similarId` is the group's first page, or for that page, another. */
  groupOf(id: number): { similarId: number; size: number } | undefined {
    const leader = this.#leaderOf(id);
    const others = this.#otherCounts[leader] ?? 0;
    if (others === 0) return undefined;
    return { similarId: leader === id ? (this.#members[id] as number) : leader, size: others + 1 };
  }

  #leaderOf(id: number): number {
    let leader = id;
    while (this.#leaders[leader]) leader = this.#leaders[leader] as number;
    return leader;
  }

  /** Groups are compared by their first pages, so that a series of small differences does not join unlike pages. */
  #compare(entries: Float64Array, { sampleOf, mayPair }: PageComparer): void {
    const seen: { id: number; sample: Sample }[] = [];
    for (const entry of entries) {
      const id = this.#leaderOf(entry % ID_RANGE);
      if (seen.some((other) => other.id === id)) continue;
      const sample = sampleOf(id);
      const match = seen.find(
        (other) => likenessOf(sample, other.sample).mutual >= MIN_LIKENESS && mayPair(id, other.id),
      );
      if (match) this.#join(id, match.id);
      else if (seen.push({ id, sample }) > MAX_GROUPS_PER_KEY) seen.shift();
    }
  }

  #join(id: number, leader: number): void {
    this.#leaders[id] = leader;
    this.#members[leader] ||= id;
    this.#otherCounts[leader] = (this.#otherCounts[leader] as number) + (this.#otherCounts[id] as number) + 1;
  }
}
