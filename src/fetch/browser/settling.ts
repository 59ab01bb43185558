import type { Activity } from './page-scripts.ts';

export const CHECK_INTERVAL_MS = 40;
/** Less text than this is a placeholder such as "Loading". */
const PLACEHOLDER_LENGTH = 20;

/** How long all must be quiet, the longest timer that is waited for, and how long a page may keep changing. */
const WAIT_LIMITS = {
  withContent: { quietMs: 240, timerMs: 1000, maxChangingMs: 2000 },
  whileEmpty: { quietMs: 480, timerMs: 3000, maxChangingMs: 4000 },
};

/** What a page's requests are doing. */
export interface Traffic {
  /** Rises whenever a request starts or ends. */
  events: number;
  /** How many requests the page is known to wait for. */
  awaited: number;
}

/** Tells when a page is done. It counts checks and not elapsed time, so that a busy machine does not give up on a page early. */
export class Settling {
  #lastState = '';
  #quietMs = 0;
  #idleMs = 0;

  isDone({ isLoaded, changes, shortestTimerMs, textLength }: Activity, { events, awaited }: Traffic): boolean {
    const limits = textLength < PLACEHOLDER_LENGTH ? WAIT_LIMITS.whileEmpty : WAIT_LIMITS.withContent;
    const state = `${changes} ${events}`;
    const hasTimer = shortestTimerMs !== null && shortestTimerMs <= limits.timerMs;
    const isQuiet = isLoaded && awaited === 0 && !hasTimer && state === this.#lastState;
    this.#lastState = state;
    this.#quietMs = isQuiet ? this.#quietMs + CHECK_INTERVAL_MS : 0;
    if (awaited > 0) return false;
    this.#idleMs += CHECK_INTERVAL_MS;
    return this.#quietMs >= limits.quietMs || this.#idleMs >= limits.maxChangingMs;
  }
}
