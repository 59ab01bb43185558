import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_RETRY_AFTER_MS } from '../model/limits.ts';
import type { Visit } from '../model/page.ts';
import type { Load, Throttle } from './throttle.ts';

const FIRST_DELAY_MS = 400;
const MAX_DELAY_MS = 30_000;

/** The part of a result that pacing and retrying look at. */
export type Attempt = Pick<Visit, 'page' | 'waitedMs' | 'retryAfterMs'>;

export interface RetryOptions {
  /** How often to try again, in place of `--retries`. */
  retries?: number;
  /** Called as soon as an attempt has failed in a way that uses up a try, the last one included. */
  onFailedAttempt?(page: Attempt['page']): void;
}

export interface RequestOptions extends RetryOptions {
  /** It goes ahead of the requests that wait. */
  isUrgent?: boolean;
}

/** Makes a request at the site's pace, and again after a transient error. */
export type Requester = <Result extends Attempt>(
  request: (freeSlot: () => void) => Promise<Result>,
  options?: RequestOptions,
) => Promise<Result>;

/** For a client with no server behind it. */
export const requestAtOnce: Requester = (request) => request(() => {});

function isTransient({ page, retryAfterMs = 0 }: Attempt): boolean {
  if (page.kind === 'failure') return page.retryable;
  if (page.kind !== 'http-error' || retryAfterMs > MAX_RETRY_AFTER_MS) return false;
  return page.status === 408 || page.status === 429 || (page.status >= 500 && !page.challenge);
}

export function createRequester(throttle: Throttle, defaultRetries: number, signal: AbortSignal): Requester {
  const loadOf = ({ page, waitedMs, retryAfterMs }: Attempt): Load => {
    // Paused here, before the slot is freed, so that no other request slips out first.
    if (retryAfterMs !== undefined && retryAfterMs <= MAX_RETRY_AFTER_MS) throttle.pause(retryAfterMs);
    if (page.kind === 'failure') return { timedOut: page.timedOut };
    return page.kind === 'http-error' && page.status >= 429 ? { status: page.status } : { waitedMs };
  };
  return async (request, { retries = defaultRetries, isUrgent = false, onFailedAttempt } = {}) => {
    for (let attempt = 0; ; attempt++) {
      const result = await throttle.run(request, loadOf, isUrgent || attempt > 0);
      if (!isTransient(result)) return result;
      // Stopping the run makes the requests in flight fail, which is no fault of their pages.
      if (!signal.aborted) onFailedAttempt?.(result.page);
      if (attempt >= retries) return result;
      // The wait occupies no slot, so other pages go on meanwhile.
      const delayMs = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** attempt) * (1 + Math.random() / 4);
      await sleep(delayMs, undefined, { signal });
    }
  };
}
