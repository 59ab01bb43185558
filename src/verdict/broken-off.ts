// A script that dies halfway through a page has already sent its status of 200.
import type { ContentHistory } from '../model/content-history.ts';
import { KEEP_UNCHECKED_MS } from '../model/limits.ts';
import type { FailurePage, Page } from '../model/page.ts';

const STOPS_SHORT: FailurePage = {
  kind: 'failure',
  message: 'HTTP 200, but the page stops short of its usual end, as after an error in a script',
  retryable: false,
};

const EMPTIED: FailurePage = { kind: 'failure', message: 'HTTP 200 with an empty body', retryable: false };

/** True while a page that gives no trustworthy answer still keeps its entry and its stored links. */
export const isWithinGrace = (sinceMs: number | undefined, nowMs: number): boolean =>
  sinceMs === undefined || nowMs - sinceMs <= KEEP_UNCHECKED_MS;

/**
 * The failure that stands for a page which used to end properly and now stops short, or else the page. One that
 * has stopped short for a week is taken as it is.
 */
export function unlessBrokenOff(page: Page, historyOf: () => ContentHistory | undefined, nowMs: number): Page {
  if (page.kind === 'other-content' && page.isEmpty) {
    // An empty file of another type is ordinary, unless there was a page at its URL.
    const history = historyOf();
    return history?.fingerprint !== undefined && isWithinGrace(history.uncheckedSinceMs, nowMs) ? EMPTIED : page;
  }
  if (page.kind !== 'document' || page.type !== 'html' || page.endsProperly || page.truncated) return page;
  const history = historyOf();
  if (!history?.endsProperly || !isWithinGrace(history.uncheckedSinceMs, nowMs)) return page;
  // A minifier drops the last end tags too, but leaves no element open and the text as it was.
  return page.endsOpen || page.fingerprint !== history.fingerprint ? STOPS_SHORT : page;
}
