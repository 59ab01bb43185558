// How alike two pages are, from samples of the pairs of words in their content.
import { MAX_PAIR_HASH, SAMPLE_SIZE } from '../../model/audit-facts.ts';

/** The hash up to which the page's pairs were sampled, and then the hashes of its own pairs in rising order. */
export type Sample = Uint32Array;

export interface Likeness {
  /** The share of both pages' pairs that they have in common: the Dice coefficient. */
  mutual: number;
  /** The share of the first page's pairs that the second has too. Undefined when too few were sampled to tell. */
  contained?: number;
}

/** Fewer pairs than this say too little about a page. */
export const MIN_PAIRS = 12;

/** The part of a page's stored sample that comes from the blocks for which `isOwn` is true. */
export function ownSampleOf(stored: Uint32Array, isOwn: boolean[]): Sample {
  const sample = new Uint32Array(stored.length + 1);
  sample[0] = stored.length < SAMPLE_SIZE ? MAX_PAIR_HASH : (stored.at(-1) as number) >>> 8;
  let length = 1;
  for (const pair of stored) if (isOwn[pair & 0xff]) sample[length++] = pair >>> 8;
  return sample.subarray(0, length);
}

function countUpTo(sample: Sample, limit: number): number {
  let count = Math.max(0, sample.length - 1);
  while (count > 0 && (sample[count] as number) > limit) count--;
  return count;
}

export function likenessOf(first: Sample, second: Sample): Likeness {
  const limit = Math.min(first[0] ?? MAX_PAIR_HASH, second[0] ?? MAX_PAIR_HASH);
  const firstCount = countUpTo(first, limit);
  const secondCount = countUpTo(second, limit);
  let common = 0;
  let other = 1;
  for (let at = 1; at <= firstCount; at++) {
    while (other <= secondCount && (second[other] as number) < (first[at] as number)) other++;
    if (second[other] === first[at]) common++;
  }
  return {
    mutual: common === 0 ? 0 : (2 * common) / (firstCount + secondCount),
    contained: firstCount < MIN_PAIRS ? undefined : common / firstCount,
  };
}
