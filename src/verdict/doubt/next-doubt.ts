// The doubt that a run leaves on a URL.
import { isUnchecked, suspicionOf } from '../../model/answers.ts';
import type { Doubt, DoubtCause } from '../../model/doubt.ts';
import type { FailurePage, HttpErrorPage, Page } from '../../model/page.ts';
import type { Unreached } from '../unreached.ts';

const TOO_MANY_REQUESTS = 429;

export function causeOfFailure(page: FailurePage | HttpErrorPage): DoubtCause {
  if (page.inOutage || (page.kind === 'http-error' && page.status === TOO_MANY_REQUESTS)) return 'outage';
  return suspicionOf(page) ? 'suspect' : 'failure';
}

/** `page` is absent when the run did not come across the URL. */
export function nextDoubt(
  before: Doubt | undefined,
  page: Page | undefined,
  unreached: Unreached | undefined,
  nowMs: number,
): Doubt | undefined {
  const hub = unreached?.hub;
  const since = (cause: DoubtCause): Doubt =>
    before?.cause === cause ? { ...before, hub } : { sinceMs: nowMs, cause, hub };

  if (page && isUnchecked(page)) {
    const cause = causeOfFailure(page);
    // An outage says nothing of the page, so it neither starts nor ends the count of the page's own failures.
    if (cause === 'outage') return since(before?.cause ?? cause);
    const doubt = since(cause);
    return suspicionOf(page)?.isLone ? { ...doubt, loneRuns: (doubt.loneRuns ?? 0) + 1 } : doubt;
  }
  if (unreached?.mayStay) return since('hidden');
  return !page || page.kind === 'skipped' ? before : undefined;
}
