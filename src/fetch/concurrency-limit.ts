// How many requests a site can work on at a time, judged by how long it takes to answer.

const FIRST_LIMIT = 2;
const REPLIES_PER_SAMPLE = 8;
/** Replies count as slow past this multiple of the usual wait, plus a margin that covers our own pauses. */
const SLOW_FACTOR = 2;
const SLOW_MARGIN_MS = 100;
const MAX_ROUNDS_PER_RISE = 32;

export class ConcurrencyLimit {
  readonly #maxLimit: number;
  #limit: number;
  /** Below this the limit grows with every reply, and above it by one in `#roundsPerRise` rounds of replies. */
  #quickRiseUntil: number;
  /** Grows whenever the site slows down, so that the limit rises ever more slowly and stops oscillating. */
  #roundsPerRise = 1;
  #waitsMs: number[] = [];
  #usualWaitMs = Number.POSITIVE_INFINITY;

  constructor(maxLimit: number, remembered = maxLimit) {
    this.#maxLimit = maxLimit;
    this.#quickRiseUntil = remembered >= 1 ? remembered : maxLimit;
    this.#limit = Math.min(FIRST_LIMIT, maxLimit, this.#quickRiseUntil);
  }

  get value(): number {
    return Math.floor(this.#limit);
  }

  /** The limit to remember for the next run. Undefined when the site coped with the full `--concurrency`. */
  get learned(): number | undefined {
    const limit = Math.floor(Math.max(this.#limit, this.#quickRiseUntil));
    return limit < this.#maxLimit ? limit : undefined;
  }

  /** Gives true when slow replies have lowered the limit. */
  noteAnswer(waitedMs: number): boolean {
    const rise = this.#limit < this.#quickRiseUntil ? 1 : 1 / (this.#limit * this.#roundsPerRise);
    if (!this.#isSlow(waitedMs)) this.#limit = Math.min(this.#maxLimit, this.#limit + rise);
    if (this.#waitsMs.push(waitedMs) < REPLIES_PER_SAMPLE) return false;
    const medianMs = this.#waitsMs.sort((a, b) => a - b)[REPLIES_PER_SAMPLE / 2] ?? 0;
    this.#waitsMs = [];
    if (!this.#isSlow(medianMs)) {
      this.#usualWaitMs = Math.min(this.#usualWaitMs, medianMs);
      return false;
    }
    if (this.value > FIRST_LIMIT) {
      this.#lowerTo(Math.max(FIRST_LIMIT, this.#limit * 0.6));
      this.#roundsPerRise = Math.min(MAX_ROUNDS_PER_RISE, this.#roundsPerRise * 3);
      return true;
    }
    // Replies are slow even at the lowest concurrency, so the crawl is not the cause. Take this wait as the usual one.
    this.#usualWaitMs = medianMs;
    return false;
  }

  noteTimeout(): void {
    this.#lowerTo(Math.max(1, this.#limit / 2));
  }

  #isSlow(waitedMs: number): boolean {
    return waitedMs > this.#usualWaitMs * SLOW_FACTOR + SLOW_MARGIN_MS;
  }

  #lowerTo(limit: number): void {
    this.#limit = limit;
    this.#quickRiseUntil = limit;
    this.#waitsMs = [];
  }
}
