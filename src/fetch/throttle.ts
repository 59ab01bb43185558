import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Pace } from '../model/pace.ts';

/** What a reply says about the site's load. */
export interface Load {
  status?: number;
  waitedMs?: number;
  timedOut?: boolean;
}

const FIRST_LIMIT = 2;
const REPLIES_PER_SAMPLE = 8;
/** Replies count as slow past this multiple of the usual wait, plus a margin that covers our own pauses. */
const SLOW_FACTOR = 2;
const SLOW_MARGIN_MS = 100;
const MAX_BACKOFF_GAP_MS = 2000;
/** While nothing at all gets through, wider gaps would only make the failure slow. */
const NO_ANSWER_BACKOFF_GAP_MS = 100;

/** Decides when a site gets its next request: how many at a time, and how far apart. */
export class Throttle {
  /** The least time between two requests, from `--rate` or `Crawl-delay`. */
  minGapMs = 0;
  readonly #queue: PQueue;
  readonly #maxLimit: number;
  readonly #signal: AbortSignal;
  #limit: number;
  /** Below this the limit grows with every reply, and above it by one for each round. */
  #quickRiseUntil: number;
  #backoffGapMs = 0;
  #nextStartMs = 0;
  #slowedAtMs = 0;
  #answeredSinceSlowdown = true;
  #waitsMs: number[] = [];
  #usualWaitMs = Number.POSITIVE_INFINITY;

  constructor(maxLimit: number, signal: AbortSignal, remembered: Pace = {}) {
    this.#maxLimit = maxLimit;
    this.#quickRiseUntil = remembered.concurrency ?? maxLimit;
    this.#backoffGapMs = remembered.gapMs ?? 0;
    this.#limit = Math.min(FIRST_LIMIT, maxLimit);
    this.#signal = signal;
    this.#queue = new PQueue({ concurrency: this.#limit });
  }

  /** What to start the next run from. Undefined when the site has borne all that was asked of it. */
  get pace(): Pace | undefined {
    if (this.#slowedAtMs === 0) return undefined;
    return { concurrency: this.limit, gapMs: this.#backoffGapMs || undefined };
  }

  /** How many requests may be in flight now. */
  get limit(): number {
    return this.#queue.concurrency;
  }

  /**
   * Runs `request` when the pace allows, and adapts the pace to what `loadOf` makes of its result. A request that has
   * its page, and only work of our own left, may call `freeSlot` to let the next one go out meanwhile.
   */
  run<Result>(
    request: (freeSlot: () => void) => Promise<Result>,
    loadOf: (result: Result) => Load,
    goesFirst = false,
  ): Promise<Result> {
    const runWhenAllowed = async (freeSlot: () => void): Promise<Result> => {
      try {
        await this.waitForPermit();
        const startedMs = performance.now();
        const result = await request(freeSlot);
        this.#adapt(loadOf(result), startedMs);
        return result;
      } finally {
        freeSlot();
      }
    };
    return new Promise((resolve) => {
      const occupySlot = (): Promise<void> => new Promise((freeSlot) => resolve(runWhenAllowed(freeSlot)));
      void this.#queue.add(occupySlot, { priority: goesFirst ? 1 : 0 });
    });
  }

  /** The time that must lie between two requests now. */
  get gapMs(): number {
    return Math.max(this.minGapMs, this.#backoffGapMs);
  }

  /** Resolves when one more request may start. */
  async waitForPermit(): Promise<void> {
    while (this.#nextStartMs > performance.now()) {
      await sleep(this.#nextStartMs - performance.now(), undefined, { signal: this.#signal });
    }
    this.#signal.throwIfAborted();
    this.#nextStartMs = performance.now() + this.gapMs;
  }

  /** Starts no request for `delayMs`. */
  pause(delayMs: number): void {
    this.#nextStartMs = Math.max(this.#nextStartMs, performance.now() + delayMs);
  }

  #adapt({ status, waitedMs, timedOut }: Load, startedMs: number): void {
    // A request that started before the last slowdown says nothing about the current pace.
    if (startedMs < this.#slowedAtMs) return;
    if (status === 429 && this.limit === 1) this.#widenGap();
    if (status === 429 || status === 503 || timedOut) this.#slowDown(0.5, 1);
    else if (waitedMs !== undefined) this.#noteAnswer(waitedMs);
  }

  #noteAnswer(waitedMs: number): void {
    this.#answeredSinceSlowdown = true;
    if (this.#backoffGapMs > 0) {
      this.#backoffGapMs = this.#backoffGapMs < 5 ? 0 : this.#backoffGapMs * 0.8;
    } else if (!this.#isSlow(waitedMs)) {
      this.#setLimit(this.#limit + (this.#limit < this.#quickRiseUntil ? 1 : 1 / this.#limit));
    }
    if (this.#waitsMs.push(waitedMs) < REPLIES_PER_SAMPLE) return;
    const medianMs = this.#waitsMs.sort((a, b) => a - b)[REPLIES_PER_SAMPLE / 2] ?? 0;
    this.#waitsMs = [];
    if (!this.#isSlow(medianMs)) this.#usualWaitMs = Math.min(this.#usualWaitMs, medianMs);
    else if (this.limit > FIRST_LIMIT) this.#slowDown(0.6, FIRST_LIMIT);
    // Replies are slow even at the lowest concurrency, so the crawl is not the cause. Take this wait as the usual one.
    else this.#usualWaitMs = medianMs;
  }

  #isSlow(waitedMs: number): boolean {
    return waitedMs > this.#usualWaitMs * SLOW_FACTOR + SLOW_MARGIN_MS;
  }

  #widenGap(): void {
    const maxGapMs = this.#answeredSinceSlowdown
      ? MAX_BACKOFF_GAP_MS
      : Math.max(NO_ANSWER_BACKOFF_GAP_MS, this.#backoffGapMs);
    this.#backoffGapMs = Math.min(maxGapMs, Math.max(25, this.#backoffGapMs * 2));
  }

  #slowDown(factor: number, minLimit: number): void {
    this.#setLimit(Math.max(minLimit, this.#limit * factor));
    this.#quickRiseUntil = this.#limit;
    this.#slowedAtMs = performance.now();
    this.#answeredSinceSlowdown = false;
    this.#waitsMs = [];
  }

  #setLimit(limit: number): void {
    this.#limit = Math.min(limit, this.#maxLimit);
    if (this.#queue.concurrency !== Math.floor(this.#limit)) this.#queue.concurrency = Math.floor(this.#limit);
  }
}
