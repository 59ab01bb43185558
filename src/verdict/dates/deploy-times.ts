// A deploy gives every file a new `Last-Modified`. Pages that state older dates of their own show when that was.
import type { UrlFacts } from '../../model/facts.ts';
import { DAY_MS, MINUTE_MS } from '../../model/limits.ts';

/** About as long as it takes to copy a site. */
const PERIOD_MS = 10 * MINUTE_MS;
const MIN_MODIFIED = 2;
/** A date of publication is rightly older than an edit, so it takes more pages, from different days. */
const MIN_PUBLISHED_DAYS = 3;
const MAX_PERIODS = 100_000;

interface Period {
  modifiedEarlier: number;
  publishedDays: Set<string>;
}

const periodOf = (date: string): number => Math.floor(Date.parse(date) / PERIOD_MS);

/** A function that says whether a `Last-Modified` is the time of a deploy. */
export function findDeployTimes(datedPages: Iterable<UrlFacts>): (headerDate: string) => boolean {
  const periods = new Map<number, Period>();
  for (const { page, claims } of datedPages) {
    if (page?.kind !== 'document' || !page.headerDate) continue;
    const modified = page.ownDate?.value ?? claims?.modified;
    const stated = modified ?? page.publishedDate?.value ?? claims?.published;
    if (stated === undefined || Date.parse(page.headerDate.value) - Date.parse(stated) < 2 * DAY_MS) continue;

    const key = periodOf(page.headerDate.value);
    const period = periods.get(key) ?? { modifiedEarlier: 0, publishedDays: new Set() };
    if (periods.size < MAX_PERIODS) periods.set(key, period);
    if (modified !== undefined) period.modifiedEarlier++;
    else if (period.publishedDays.size < MIN_PUBLISHED_DAYS) period.publishedDays.add(stated.slice(0, 10));
  }

  return (headerDate) => {
    const key = periodOf(headerDate);
    const near = [key - 1, key, key + 1].flatMap((each) => periods.get(each) ?? []);
    const modifiedEarlier = near.reduce((sum, period) => sum + period.modifiedEarlier, 0);
    const publishedDays = near.reduce((sum, period) => sum + period.publishedDays.size, 0);
    return modifiedEarlier >= MIN_MODIFIED || modifiedEarlier + publishedDays >= MIN_PUBLISHED_DAYS;
  };
}
