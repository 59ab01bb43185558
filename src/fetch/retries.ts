import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_RETRY_AFTER_MS } from '../model/limits.ts';
import type { Visit } from '../model/page.ts';
import type { Load, Throttle } from './throttle.ts';

const FIRST_DELAY_MS = 400;
const MAX_DELAY_MS = 30_000;

/** The part of a result that pacing and retrying look at. */
export type Attempt = Pick<Visit, 'page' | 'waitedMs' | 'retryAfterMs'>;

/**
 * Makes a request at the site's pace, and again after a transient error. An urgent one goes ahead of those
 * that wait.
 */
export type Requester = <Result extends Attempt>(
  request: (freeSlot: () => void) => Promise<Result>,
  retries?: number,
  isUrgent?: boolean,
) => Promise<Result>;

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
  return async (request, retries = defaultRetries, isUrgent = false) => {
    for (let attempt = 0; ; attempt++) {
      const result = await throttle.run(request, loadOf, isUrgent || attempt > 0);
      if (attempt >= retries || !isTransient(result)) return result;
      // The wait occupies no slot, so other pages go on meanwhile.
      const delayMs = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** attempt) * (1 + Math.random() / 4);
      await sleep(delayMs, undefined, { signal });
    }
  };
}
