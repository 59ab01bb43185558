// Which pages the table shows, and in what order.
import type { Page } from './load.ts';
import { hasUnknownStatus, REASON_LABELS } from './rows.ts';

export const verdictOf = (page: Page): string =>
  page.indexable ? 'Indexable' : page.reason ? REASON_LABELS[page.reason] : 'Not indexable';

export const toneOf = (page: Page): string =>
  page.indexable ? 'good' : hasUnknownStatus(page.reason) ? 'unknown' : 'bad';

const FILTERS: Record<string, (page: Page, argument: string) => boolean> = {
  findings: (page) => page.findings.length > 0,
  new: (page) => page.findings.some(({ isNew }) => isNew),
  indexable: (page) => page.indexable,
  'not-indexable': (page) => toneOf(page) === 'bad',
  unlisted: (page) => page.indexable && !page.inSitemap,
  reason: (page, reason) => page.reason === reason,
  cause: (page, id) => page.findings.some(({ cause }) => cause.id === Number(id)),
};

const SORT_KEYS: Record<string, (page: Page) => string | number | null> = {
  url: (page) => page.url,
  verdict: verdictOf,
  status: (page) => page.status,
  sitemap: (page) => Number(page.inSitemap),
  depth: (page) => page.depth,
  links: (page) => page.inboundLinks,
  findings: (page) => page.findings.length,
};

/** `filter` is a name such as `indexable` or `cause:3`. Every word of `search` must occur. */
export function matching(pages: Page[], filter: string, search: string): Page[] {
  const [name = '', argument = ''] = filter.split(':');
  const passes = FILTERS[name] ?? (() => true);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return pages.filter((page) => passes(page, argument) && words.every((word) => page.searchText.includes(word)));
}

/** Pages with no value in the column come last in both directions. */
export function sorted(pages: Page[], column: string, isDescending: boolean): Page[] {
  const keyOf = SORT_KEYS[column] ?? (() => null);
  return pages
    .map((page) => ({ page, key: keyOf(page) }))
    .sort((a, b) => {
      if (a.key === b.key) return 0;
      if (a.key === null || b.key === null) return a.key === null ? 1 : -1;
      return a.key < b.key === isDescending ? 1 : -1;
    })
    .map(({ page }) => page);
}
