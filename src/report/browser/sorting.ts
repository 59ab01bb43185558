// The order of the page table's rows.
import type { Page } from './load.ts';

const SEVERITY_WEIGHTS = { error: 1_000_000, warning: 1000, info: 1 };

const SORT_KEYS = new Map<string, (page: Page) => string | number | null>([
  ['url', (page) => page.index],
  ['verdict', (page) => page.verdict],
  ['status', (page) => page.status],
  ['sitemap', (page) => Number(page.inSitemap)],
  ['depth', (page) => page.depth],
  ['links', (page) => page.linksIn],
  ['score', (page) => page.linkScore],
  ['clicks', (page) => page.clicks],
  ['findings', (page) => page.findings.reduce((sum, { cause }) => sum + SEVERITY_WEIGHTS[cause.severity], 0)],
]);

/** The columns in which a reader looks for the largest value first. */
const LARGEST_FIRST = ['links', 'score', 'clicks', 'findings'];

/** `sort` is as in the address, such as `-links`. */
export function parseSort(sort: string): { column: string; isDescending: boolean } {
  const column = sort.replace(/^-/, '');
  if (!SORT_KEYS.has(column)) return { column: 'url', isDescending: false };
  return { column, isDescending: column !== sort };
}

/** The order after a press on the heading of `pressed`. */
export function nextSort(sort: string, pressed: string): string {
  const { column, isDescending } = parseSort(sort);
  const descends = pressed === column ? !isDescending : LARGEST_FIRST.includes(pressed);
  return descends ? `-${pressed}` : pressed;
}

/** Pages with no value in the column come last in both directions. */
export function sorted(pages: Page[], sort: string): Page[] {
  const { column, isDescending } = parseSort(sort);
  const keyOf = SORT_KEYS.get(column);
  return pages
    .map((page) => ({ page, key: keyOf?.(page) ?? null }))
    .sort((a, b) => {
      if (a.key === b.key) return 0;
      if (a.key === null || b.key === null) return a.key === null ? 1 : -1;
      return a.key < b.key === isDescending ? 1 : -1;
    })
    .map(({ page }) => page);
}
