// Tells the faults that our pace causes from those of pages that are broken at any pace.

/** An answer that an overloaded site may give: an HTTP status, or a connection that was refused or reset. */
export type Fault = number | 'reset';

/** What has happened to one URL over its tries. */
export interface Tries {
  faults: number;
  lastFault?: Fault;
  /** The factor by which its faults have widened the gap. */
  widenedBy: number;
}

/** What there was too much of. */
export type Overload = 'rate' | 'concurrency';

const TOO_MANY_REQUESTS = 429;
const UNAVAILABLE = 503;
const OUTCOMES_KEPT = 20;
/** Faults of two URLs within this many requests count as one event. */
const NEARBY_OUTCOMES = 8;
/** From this share on, faults are too many to be chance. */
const HIGH_FAULT_SHARE = 0.4;
/** After this many URLs have failed every try, and none has recovered, their fault is no longer blamed on the pace. */
const BROKEN_URLS = 3;
/** Lone faults that go on while the gap grows this many times over do not depend on the pace. */
const FUTILE_WIDENING = 4;
const LONE_FAULTS_KEPT = 12;

export class OverloadDetector {
  /** The latest requests: the tries of each one that failed, and undefined for each answer. */
  readonly #outcomes: (Tries | undefined)[] = [];
  /** The faults with which this site limits the rate. Any other one can only lower the concurrency. */
  readonly #rateFaults = new Set<Fault>([TOO_MANY_REQUESTS, UNAVAILABLE]);
  /** The faults after which a URL has answered. */
  readonly #passingFaults = new Set<Fault>();
  readonly #gapsAtLoneFaultsMs: number[] = [];
  #brokenUrls = 0;
  #failsAtRandom = false;

  constructor(isKnownToLimit: boolean) {
    if (isKnownToLimit) this.#passingFaults = new Set(this.#rateFaults);
  }

  /** True when a URL that met this fault has answered since. */
  isPassing(fault: Fault): boolean {
    return this.#passingFaults.has(fault);
  }

  noteAnswer({ lastFault }: Tries): void {
    this.#note(undefined);
    if (lastFault === undefined) return;
    this.#passingFaults.add(lastFault);
    this.#brokenUrls = 0;
  }

  /** Gives undefined when the fault says nothing of the load. `wasAlone` means that no other request was in flight. */
  noteFault(fault: Fault, tries: Tries, wasAlone: boolean): Overload | undefined {
    const isOther = (outcome: Tries | undefined): boolean => outcome !== undefined && outcome !== tries;
    const failsByItself = tries.faults > 0 && !isOther(this.#outcomes.at(-1));
    const othersFail = this.#outcomes.slice(-NEARBY_OUTCOMES).some(isOther);
    tries.faults++;
    tries.lastFault = fault;
    this.#note(tries);
    if (failsByItself) return undefined;

    const manyFail = this.#outcomes.filter(Boolean).length >= OUTCOMES_KEPT * HIGH_FAULT_SHARE;
    if (this.#failsAtRandom && !manyFail) return undefined;
    const isSuspect = (othersFail || fault === TOO_MANY_REQUESTS) && this.#brokenUrls < BROKEN_URLS;
    if (!isSuspect && !this.isPassing(fault)) return undefined;
    if (this.isPassing(fault) && manyFail) this.#rateFaults.add(fault);
    if (this.#rateFaults.has(fault)) return 'rate';
    return wasAlone ? undefined : 'concurrency';
  }

  /** Notes a URL that has failed its last try. Gives true when the URL is to blame, and not the pace. */
  noteGivenUp({ lastFault, faults }: Tries): boolean {
    if (lastFault === undefined || (lastFault === TOO_MANY_REQUESTS && faults === 1)) return false;
    if (++this.#brokenUrls >= BROKEN_URLS) this.#passingFaults.delete(lastFault);
    return true;
  }

  /** Notes a fault that came between answers. Gives true when it shows that slowing down has not helped. */
  noteLoneFault(gapMs: number): boolean {
    if (gapMs === 0) return false;
    if (this.#gapsAtLoneFaultsMs.push(gapMs) > LONE_FAULTS_KEPT) this.#gapsAtLoneFaultsMs.shift();
    // The shortest ones may be from a burst that the site's limit allowed.
    const shortMs = this.#gapsAtLoneFaultsMs.toSorted((a, b) => a - b)[2] ?? gapMs;
    const isFutile = gapMs > shortMs * FUTILE_WIDENING;
    this.#failsAtRandom ||= isFutile;
    return isFutile;
  }

  #note(outcome: Tries | undefined): void {
    if (this.#outcomes.push(outcome) > OUTCOMES_KEPT) this.#outcomes.shift();
  }
}
