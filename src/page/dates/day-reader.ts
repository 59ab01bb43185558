// Reads a page's dates in one order of day and month, and notes what they show of the site's order.
import type { DateOrder } from '../../model/page.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { daysInText } from '../../text/written-dates.ts';

export class DayReader {
  /** It has met a date such as 03/04/2024. Without an order, such a date gives none. */
  sawAmbiguous = false;
  readonly #order: DateOrder | undefined;
  readonly #seenOrders = new Set<DateOrder>();

  constructor(order?: DateOrder) {
    this.#order = order;
  }

  /** The order of the dates so far that could be read in only one, if they agree. */
  get seenOrder(): DateOrder | undefined {
    return this.#seenOrders.size === 1 ? [...this.#seenOrders][0] : undefined;
  }

  dateIn(text: string): string | undefined {
    const exact = text.includes(':') ? toSitemapDate(text) : undefined;
    if (exact) return exact;
    const [dayFirst, monthFirst] = daysInText(text);
    if (dayFirst === monthFirst) return dayFirst;
    if (dayFirst && monthFirst) {
      this.sawAmbiguous = true;
      return this.#order && { dayFirst, monthFirst }[this.#order];
    }
    this.#seenOrders.add(dayFirst ? 'dayFirst' : 'monthFirst');
    return dayFirst ?? monthFirst;
  }
}
