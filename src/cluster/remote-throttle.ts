import type { Throttle } from '../fetch/throttle.ts';
import { MAX_RETRY_AFTER_MS } from '../model/limits.ts';

/** Permission for one request, which the throttle gave a visit before it was sent to the queue. */
export interface Permit {
  givenAtMs: number;
  gapMs: number;
}

/**
 * Applies the site's pace at the moment when a worker is ready to make a request. A job may have waited for any
 * length of time, so pacing the jobs as they are queued would not pace the requests.
 */
export class RemoteThrottle {
  readonly #throttle: Throttle;
  #pausedUntilMs = 0;

  constructor(throttle: Throttle) {
    this.#throttle = throttle;
  }

  /** What is left of the site's last `Retry-After`. */
  get pauseLeftMs(): number {
    return this.#pausedUntilMs - performance.now();
  }

  lastPermit(): Permit {
    return { givenAtMs: performance.now(), gapMs: this.#throttle.gapMs };
  }

  /** Resolves when a request may start. `permit` is still valid if the throttle cannot have given another since. */
  async take(permit?: Permit): Promise<void> {
    const isValid =
      permit && performance.now() < permit.givenAtMs + permit.gapMs && this.#pausedUntilMs <= permit.givenAtMs;
    if (isValid) this.#throttle.pause(this.#throttle.gapMs);
    else await this.#throttle.waitForPermit();
  }

  noteRetryAfter(delayMs: number | undefined): void {
    if (delayMs === undefined || delayMs > MAX_RETRY_AFTER_MS) return;
    this.#throttle.pause(delayMs);
    this.#pausedUntilMs = Math.max(this.#pausedUntilMs, performance.now() + delayMs);
  }
}
