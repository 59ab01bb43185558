// The time by the site's own clock.
import { DAY_MS, SECOND_MS } from '../model/limits.ts';
import { firstHeader, type Reply } from '../model/reply.ts';
import { memoiseLast, parseHttpDate } from '../text/dates.ts';

/** An earlier time is that of a server whose clock was never set. */
const EARLIEST_MS = Date.UTC(2005, 0, 1);

export const readClock: (text: string | undefined) => number | undefined = memoiseLast(parseHttpDate);

/** How far the site's clock is ahead of ours. A cache repeats the `Date` of its copy, and gives the copy's `Age`. */
export function clockLeadOf({ headers, receivedAtMs }: Reply): number | undefined {
  const dateMs = readClock(firstHeader(headers, 'date'));
  if (dateMs === undefined || dateMs < EARLIEST_MS) return undefined;
  return dateMs + (Number(firstHeader(headers, 'age')) || 0) * SECOND_MS - receivedAtMs;
}

/** When the reply came: by the site's clock if that is over a day ahead of ours, and else by ours. */
export function siteTimeOf(reply: Reply): number {
  const leadMs = clockLeadOf(reply) ?? 0;
  return reply.receivedAtMs + (leadMs > DAY_MS ? leadMs : 0);
}
