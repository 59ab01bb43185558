// Dates that cannot be true, such as those that a run stored while the machine's clock was wrong.
import type { ContentHistory } from '../../model/content-history.ts';
import { HOUR_MS, MINUTE_MS } from '../../model/limits.ts';

const EARLIEST_MS = Date.UTC(1995, 0, 1);
const CLOCK_SKEW_MS = 10 * MINUTE_MS;
/** A date with no time may be today somewhere east of us. */
const EASTMOST_ZONE_MS = 14 * HOUR_MS;

export function isPossible(date: string, latestMs: number): boolean {
  const timeMs = Date.parse(date);
  return timeMs >= EARLIEST_MS && timeMs <= latestMs + (date.includes('T') ? CLOCK_SKEW_MS : EASTMOST_ZONE_MS);
}

/** `history` without the times that lie after `latestMs`. It is the same object when there are none. */
export function withoutImpossibleDates(history: ContentHistory, latestMs: number): ContentHistory {
  const { lastmod, firstSeenMs, changesMs, doubt } = history;
  const limitMs = latestMs + CLOCK_SKEW_MS;
  const keepsLastmod = lastmod === undefined || isPossible(lastmod, latestMs);
  const latestStoredMs = Math.max(firstSeenMs, changesMs?.at(-1) ?? 0, doubt?.sinceMs ?? 0);
  if (keepsLastmod && latestStoredMs <= limitMs) return history;
  return {
    ...history,
    lastmod: keepsLastmod ? lastmod : undefined,
    dateSource: keepsLastmod ? history.dateSource : undefined,
    firstSeenMs: Math.min(firstSeenMs, latestMs),
    changesMs: changesMs?.filter((timeMs) => timeMs <= limitMs),
    doubt: doubt && { ...doubt, sinceMs: Math.min(doubt.sinceMs, latestMs) },
    formerVersions: undefined,
  };
}
