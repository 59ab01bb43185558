// A deploy gives every file a new `Last-Modified`, and a page cache gives the time at which it was filled. Pages that
// state older dates of their own show both.
import { DAY_MS, MINUTE_MS } from '../../model/limits.ts';
import { type DocumentPage, dateKindOf } from '../../model/page.ts';
import { isMost } from './noise.ts';

/** About as long as it takes to copy a site. */
const PERIOD_MS = 10 * MINUTE_MS;
const MIN_MODIFIED = 2;
/** A date of publication is rightly older than an edit, so it takes more pages, from different days. */
const MIN_PUBLISHED_DAYS = 3;
const MAX_PERIODS = 100_000;
/** A page cache keeps no copy for longer. */
const MAX_CACHED_MS = 31 * DAY_MS;

interface Period {
  modifiedEarlier: number;
  publishedDays: Set<string>;
}

/** What the pages of one kind show, where they have both a header and a date of their own. */
interface Kind {
  pages: number;
  /** Those whose header is later than their stated date of modification. */
  modifiedEarlier: number;
  /** Those that were published long ago, and whose header is young enough to be a cache's. */
  cached: number;
  cachedDays: Set<string>;
}

/** A page's dates as the site states them. */
export interface StatedPage {
  page: DocumentPage;
  modified?: string;
  published?: string;
}

const mayBeCached = (page: DocumentPage, header: string): boolean =>
  page.fetchedAtMs - Date.parse(header) < MAX_CACHED_MS;

const periodOf = (date: string): number => Math.floor(Date.parse(date) / PERIOD_MS);

/** Says whether the site's own dates contradict a page's `Last-Modified`. */
export class HeaderTimes {
  readonly #periods = new Map<number, Period>();
  readonly #kinds = new Map<string, Kind>();

  constructor(statedPages: Iterable<StatedPage>) {
    for (const page of statedPages) this.#add(page);
  }

  isContradicted(page: DocumentPage, header: string): boolean {
    return this.#isDeployTime(header) || this.#isCacheTime(page, header);
  }

  #add({ page, modified, published }: StatedPage): void {
    const header = page.headerDate?.value;
    const stated = modified ?? published;
    if (header === undefined || stated === undefined) return;
    const name = dateKindOf(page, 'headerDate');
    const kind = this.#kinds.get(name) ?? { pages: 0, modifiedEarlier: 0, cached: 0, cachedDays: new Set() };
    this.#kinds.set(name, kind);
    kind.pages++;
    if (Date.parse(header) - Date.parse(stated) < 2 * DAY_MS) return;

    const period = this.#periods.get(periodOf(header)) ?? { modifiedEarlier: 0, publishedDays: new Set() };
    if (this.#periods.size < MAX_PERIODS) this.#periods.set(periodOf(header), period);
    const addDay = (days: Set<string>): unknown => days.size < MIN_PUBLISHED_DAYS && days.add(stated.slice(0, 10));
    if (modified === undefined) addDay(period.publishedDays);
    else {
      period.modifiedEarlier++;
      kind.modifiedEarlier++;
    }
    if (mayBeCached(page, header)) {
      kind.cached++;
      addDay(kind.cachedDays);
    }
  }

  #isDeployTime(header: string): boolean {
    const key = periodOf(header);
    const near = [key - 1, key, key + 1].flatMap((each) => this.#periods.get(each) ?? []);
    const modifiedEarlier = near.reduce((sum, period) => sum + period.modifiedEarlier, 0);
    const publishedDays = near.reduce((sum, period) => sum + period.publishedDays.size, 0);
    return modifiedEarlier >= MIN_MODIFIED || modifiedEarlier + publishedDays >= MIN_PUBLISHED_DAYS;
  }

  /** Nobody has edited most of a site's old pages within the month. */
  #isCacheTime(page: DocumentPage, header: string): boolean {
    const kind = this.#kinds.get(dateKindOf(page, 'headerDate'));
    if (!kind) return false;
    const areMostCached = isMost(kind.cached, kind.pages) && kind.cachedDays.size >= MIN_PUBLISHED_DAYS;
    return isMost(kind.modifiedEarlier, kind.pages) || (areMostCached && mayBeCached(page, header));
  }
}

/** A function that says whether most pages have about the same `Last-Modified` as this. */
export function findSharedTime(pages: Iterable<DocumentPage>): (header: string) => boolean {
  const counts = new Map<number, number>();
  let total = 0;
  for (const { headerDate } of pages) {
    if (!headerDate) continue;
    const key = periodOf(headerDate.value);
    if (counts.size < MAX_PERIODS || counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
    total++;
  }
  return (header) => {
    const key = periodOf(header);
    const near = [key - 1, key, key + 1].reduce((sum, each) => sum + (counts.get(each) ?? 0), 0);
    return near > 1 && near > total / 2;
  };
}
