import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_RETRY_AFTER_MS } from '../model/limits.ts';
import type { Visit } from '../model/visit.ts';
import type { Tries } from './overload.ts';
import type { Load, SlotOptions, Throttle } from './throttle.ts';

const FIRST_DELAY_MS = 400;
const MAX_DELAY_MS = 30_000;
/** How many refusals that our own pace caused are not counted against one URL's retries. */
const MAX_FREE_RETRIES = 5;
const CAUTIOUS_FROM_REFUSALS = 2;
const OVERLOAD_STATUSES = new Set([429, 500, 502, 503, 504]);

/** The part of a result that pacing and retrying look at. */
export type Attempt = Pick<Visit, 'page' | 'waitedMs' | 'retryAfterMs'>;

export interface RetryOptions {
  /** How often to try again, in place of `--retries`. */
  retries?: number;
  /** Called as soon as an attempt has failed in a way that uses up a try, the last one included. */
  onFailedAttempt?(page: Attempt['page']): void;
}

/** Makes a request at the site's pace, and again after a transient error. */
export interface Requester {
  <Result extends Attempt>(
    request: (freeSlot: () => void) => Promise<Result>,
    options?: RetryOptions & SlotOptions,
  ): Promise<Result>;
  /** Holds back the requests that wait, while `work` runs. */
  holdDuring(work: () => Promise<void>): Promise<void>;
}

/** Neither paces nor retries. It is for a client that reads a folder. */
export const requestAtOnce: Requester = (request) => request(() => {});
requestAtOnce.holdDuring = (work) => work();

function isTransient({ page, retryAfterMs = 0 }: Attempt): boolean {
  if (page.kind === 'failure') return page.retryable;
  if (page.kind !== 'http-error' || retryAfterMs > MAX_RETRY_AFTER_MS) return false;
  return page.status === 408 || page.status === 429 || (page.status >= 500 && !page.challenge);
}

function loadOf({ page, waitedMs }: Attempt): Load {
  if (page.kind === 'failure') return page.wasReset ? { refusal: 'reset' } : { timedOut: page.timedOut };
  if (page.kind !== 'http-error' || page.status < 429) return { waitedMs };
  return OVERLOAD_STATUSES.has(page.status) ? { refusal: page.status } : {};
}

export function createRequester(throttle: Throttle, defaultRetries: number, signal: AbortSignal): Requester {
  const requester: Requester = async (
    request,
    { retries = defaultRetries, onFailedAttempt, priority, isCancelled } = {},
  ) => {
    const tries: Tries = { refusals: 0, widenedBy: 1 };
    let freeRetries = defaultRetries === 0 ? 0 : MAX_FREE_RETRIES;
    let failures = 0;
    let wasOurPace = false;
    const slot: SlotOptions = { priority, isCancelled };
    for (;;) {
      const result = await throttle.run(async (start, freeSlot) => {
        const attempt = await request(freeSlot);
        // Done before the slot is freed, so that no other request slips out first.
        const { retryAfterMs = 0 } = attempt;
        if (retryAfterMs > 0 && retryAfterMs <= MAX_RETRY_AFTER_MS) throttle.pause(retryAfterMs);
        // Stopping the run makes the requests in flight fail, which says nothing of the site.
        wasOurPace = !signal.aborted && !isCancelled?.() && throttle.adapt(loadOf(attempt), start, tries);
        return attempt;
      }, slot);
      if (signal.aborted || isCancelled?.()) return result;
      const canRetry = isTransient(result);
      if (canRetry && wasOurPace && freeRetries > 0) freeRetries--;
      // Allow one extra try, since the earlier ones may have been sent before the throttle found the site's limit.
      else if (canRetry && freeRetries > 0 && failures >= retries && throttle.isLimiting(tries)) freeRetries = 0;
      else if (canRetry) {
        failures++;
        onFailedAttempt?.(result.page);
      }
      if (!canRetry || failures > retries) {
        if (loadOf(result).refusal !== undefined) throttle.noteGivenUp(tries);
        return result;
      }
      // The wait occupies no slot, so other pages go on meanwhile.
      const delayMs = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** Math.max(0, failures - 1));
      await sleep(delayMs * (1 + Math.random() / 4), undefined, { signal });
      slot.priority ??= 'next';
      slot.isCautious = tries.refusals >= CAUTIOUS_FROM_REFUSALS;
    }
  };
  requester.holdDuring = (work) => throttle.holdDuring(work);
  return requester;
}
