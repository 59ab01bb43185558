// What the dates that a site's pages state show of the site: how it writes them, and which are not to be believed.
import type { UrlFacts } from '../../model/facts.ts';
import { DAY_MS } from '../../model/limits.ts';
import type { DateOrder, DocumentPage } from '../../model/page.ts';
import { isMost } from './noise.ts';

/** One page in ten may quote a date in another order. */
const MIN_ORDER_SHARE = 0.9;

export interface DateSurvey {
  order?: DateOrder;
  /** Most pages say that they were updated today, so a script prints the day. */
  printsToday: boolean;
}

/** Whether a date with no time names the day on which the page was read, in some time zone. */
export function isDayOfReading(date: string | undefined, { fetchedAtMs }: DocumentPage): boolean {
  return date !== undefined && !date.includes('T') && Math.abs(fetchedAtMs - Date.parse(date) - DAY_MS / 2) < DAY_MS;
}

export function surveyDates(datedPages: Iterable<UrlFacts>): DateSurvey {
  const orders = { dayFirst: 0, monthFirst: 0 };
  let [updated, updatedToday] = [0, 0];
  for (const { page } of datedPages) {
    if (page?.kind !== 'document') continue;
    if (page.dateOrder) orders[page.dateOrder]++;
    if (page.ownDate) updated++;
    if (isDayOfReading(page.ownDate?.value, page)) updatedToday++;
  }
  const total = orders.dayFirst + orders.monthFirst;
  const order = (['dayFirst', 'monthFirst'] as const).find(
    (each) => total > 0 && orders[each] >= total * MIN_ORDER_SHARE,
  );
  return { order, printsToday: isMost(updatedToday, updated) };
}
