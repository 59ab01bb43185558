import type { Activity } from './page-scripts.ts';

export const LOOK_EVERY_MS = 40;
/** Less text than this is a placeholder such as "Loading". */
const PLACEHOLDER_LENGTH = 20;

/** How long all must be quiet, the longest timer that is waited for, and how long a page may stay restless. */
const PATIENCE = {
  withContent: { quietMs: 240, timerMs: 1000, restlessMs: 2000 },
  whileEmpty: { quietMs: 480, timerMs: 3000, restlessMs: 4000 },
};

/** What a page's requests are doing. */
export interface Traffic {
  /** Rises whenever a request starts or ends. */
  events: number;
  /** How many requests the page is known to wait for. */
  awaited: number;
}

/** Tells when a page is done. It counts looks and not the clock, so that a busy machine cuts no page short. */
export class Settling {
  #lastState = '';
  #quietMs = 0;
  #idleMs = 0;

  isDone({ isLoaded, changes, shortestTimerMs, textLength }: Activity, { events, awaited }: Traffic): boolean {
    const patience = textLength < PLACEHOLDER_LENGTH ? PATIENCE.whileEmpty : PATIENCE.withContent;
    const state = `${changes} ${events}`;
    const hasTimer = shortestTimerMs !== null && shortestTimerMs <= patience.timerMs;
    const isQuiet = isLoaded && awaited === 0 && !hasTimer && state === this.#lastState;
    this.#lastState = state;
    this.#quietMs = isQuiet ? this.#quietMs + LOOK_EVERY_MS : 0;
    if (awaited > 0) return false;
    this.#idleMs += LOOK_EVERY_MS;
    return this.#quietMs >= patience.quietMs || this.#idleMs >= patience.restlessMs;
  }
}
