import { HOUR_MS, SECOND_MS } from '../model/limits.ts';
import type { ClaimedDate } from '../model/page.ts';
import { firstHeader, type Reply } from '../model/reply.ts';
import { memoiseLast, toSitemapDate } from '../text/dates.ts';
import { readClock, siteTimeOf } from './site-clock.ts';

const EARLIEST_MS = Date.UTC(1995, 0, 1);
const CLOCK_SLACK_MS = 2 * SECOND_MS;
/** How far a server's clock may run ahead of ours before its dates lie in the future. */
const MAX_SKEW_MS = 120 * SECOND_MS;
/** A date with no time may already be today in a time zone east of ours. */
const EASTMOST_ZONE_MS = 14 * HOUR_MS;

const readDate = memoiseLast(toSitemapDate);

function trustIn(value: string, reply: Reply): ClaimedDate['trust'] {
  const timeMs = Date.parse(value);
  const nowMs = siteTimeOf(reply);
  if (timeMs < EARLIEST_MS) return 'not-credible';
  if (!value.includes('T')) return timeMs > nowMs + EASTMOST_ZONE_MS ? 'not-credible' : 'credible';

  const serverNowMs = readClock(firstHeader(reply.headers, 'date')) ?? nowMs;
  if (timeMs > Math.min(nowMs + MAX_SKEW_MS, Math.max(nowMs, serverNowMs) + CLOCK_SLACK_MS)) return 'not-credible';
  const isNear = (clockMs: number): boolean =>
    timeMs >= clockMs - reply.waitedMs - CLOCK_SLACK_MS && timeMs <= clockMs + CLOCK_SLACK_MS;
  // A date close to the clock may be only the time of the request. A second request would show that, but not through a
  // cache, which repeats the date. So such a date in a cached reply is rejected.
  const ageMs = Number(firstHeader(reply.headers, 'age') ?? 0) * SECOND_MS;
  if (ageMs > CLOCK_SLACK_MS && (isNear(serverNowMs) || isNear(nowMs - ageMs))) return 'not-credible';
  return isNear(serverNowMs) || isNear(nowMs) ? 'recent' : 'credible';
}

/** Reads a date that came with `reply`, and rates it by comparing it with the server's clock and ours. */
export function claimDate(text: string | undefined, reply: Reply): ClaimedDate | undefined {
  const value = readDate(text);
  return value === undefined ? undefined : { value, trust: trustIn(value, reply) };
}

/** True for a date from before the web, such as the 1970 or 1980 that some build systems give every file. */
export const isPlaceholderDate = (text: string | undefined): boolean => Date.parse(readDate(text) ?? '') < EARLIEST_MS;
