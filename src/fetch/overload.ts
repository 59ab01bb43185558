// Decides whether a refused request means that the crawl is too fast, or only that the page is broken.

/** An answer that an overloaded site may give: an HTTP status, or a connection that was refused or reset. */
export type Refusal = number | 'reset';

/** What has happened to one URL over its tries. */
export interface Tries {
  refusals: number;
  lastRefusal?: Refusal;
  /** The factor by which its refusals have widened the gap. */
  widenedBy: number;
}

/** The limit that the crawl exceeded: requests a second, or requests at a time. */
export type Overload = 'rate' | 'concurrency';

const TOO_MANY_REQUESTS = 429;
const UNAVAILABLE = 503;
const OUTCOMES_KEPT = 20;
/** Refusals of two URLs within this many requests suggest one cause, such as overload. */
const NEARBY_OUTCOMES = 8;
/** From this share on, refusals are too many to be chance. */
const HIGH_REFUSAL_SHARE = 0.4;
/** After this many URLs have failed every try, and none has recovered, their refusal is no longer blamed on the pace. */
const BROKEN_URLS = 3;
/** If isolated refusals continue after the gap has grown by this factor, slowing down does not help. */
const FUTILE_WIDENING = 4;
const LONE_REFUSALS_KEPT = 12;

export class OverloadDetector {
  /** The latest requests: the tries of each one that failed, and undefined for each answer. */
  readonly #outcomes: (Tries | undefined)[] = [];
  /** The refusals with which this site limits the rate. Any other one can only lower the concurrency. */
  readonly #rateRefusals = new Set<Refusal>([TOO_MANY_REQUESTS, UNAVAILABLE]);
  /** The refusals that proved temporary, because a URL that got one answered on a later try. */
  readonly #transientRefusals = new Set<Refusal>();
  readonly #gapsAtLoneRefusalsMs: number[] = [];
  #brokenUrls = 0;
  #failsAtRandom = false;

  constructor(isKnownToLimit: boolean) {
    if (isKnownToLimit) this.#transientRefusals = new Set(this.#rateRefusals);
  }

  /** True when a URL that met this refusal has answered since. */
  isTransient(refusal: Refusal): boolean {
    return this.#transientRefusals.has(refusal);
  }

  noteAnswer({ lastRefusal }: Tries): void {
    this.#note(undefined);
    if (lastRefusal === undefined) return;
    this.#transientRefusals.add(lastRefusal);
    this.#brokenUrls = 0;
  }

  /** Gives undefined when the refusal says nothing of the load. `wasAlone` means that no other request was in flight. */
  noteRefusal(refusal: Refusal, tries: Tries, wasAlone: boolean): Overload | undefined {
    const isOther = (outcome: Tries | undefined): boolean => outcome !== undefined && outcome !== tries;
    const failsByItself = tries.refusals > 0 && !isOther(this.#outcomes.at(-1));
    const othersFail = this.#outcomes.slice(-NEARBY_OUTCOMES).some(isOther);
    tries.refusals++;
    tries.lastRefusal = refusal;
    this.#note(tries);
    if (failsByItself) return undefined;

    const manyFail = this.#outcomes.filter(Boolean).length >= OUTCOMES_KEPT * HIGH_REFUSAL_SHARE;
    if (this.#failsAtRandom && !manyFail) return undefined;
    const isSuspect = (othersFail || refusal === TOO_MANY_REQUESTS) && this.#brokenUrls < BROKEN_URLS;
    if (!isSuspect && !this.isTransient(refusal)) return undefined;
    if (this.isTransient(refusal) && manyFail) this.#rateRefusals.add(refusal);
    if (this.#rateRefusals.has(refusal)) return 'rate';
    return wasAlone ? undefined : 'concurrency';
  }

  /** Notes a URL that has failed its last try. Gives true when the URL is to blame, and not the pace. */
  noteGivenUp({ lastRefusal, refusals }: Tries): boolean {
    if (lastRefusal === undefined || (lastRefusal === TOO_MANY_REQUESTS && refusals === 1)) return false;
    if (++this.#brokenUrls >= BROKEN_URLS) this.#transientRefusals.delete(lastRefusal);
    return true;
  }

  /** Notes a refusal that came between answers. Gives true when it shows that slowing down has not helped. */
  noteLoneRefusal(gapMs: number): boolean {
    if (gapMs === 0) return false;
    if (this.#gapsAtLoneRefusalsMs.push(gapMs) > LONE_REFUSALS_KEPT) this.#gapsAtLoneRefusalsMs.shift();
    // Skip the two shortest gaps, which may date from a burst that the site's limit allowed.
    const shortMs = this.#gapsAtLoneRefusalsMs.toSorted((a, b) => a - b)[2] ?? gapMs;
    const isFutile = gapMs > shortMs * FUTILE_WIDENING;
    this.#failsAtRandom ||= isFutile;
    return isFutile;
  }

  #note(outcome: Tries | undefined): void {
    if (this.#outcomes.push(outcome) > OUTCOMES_KEPT) this.#outcomes.shift();
  }
}
