// The filters of the page table, and how many pages each one matches.
import { shorten } from '../../model/text.ts';
import type { Audit, Page } from './load.ts';
import { readable } from './readable.ts';
import { cannotBeIndexed, verdictFilter } from './verdicts.ts';

const LABEL_CHARS = 80;

export interface Filter {
  /** As the address writes it. */
  name: string;
  label: string;
  /** Its heading in the list of filters. */
  group: string;
  passes(page: Page): boolean;
}

export const NO_FILTER: Filter = { name: '', label: 'All addresses', group: '', passes: () => true };

const hasSeverity = (page: Page, severity: string): boolean =>
  page.findings.some(({ cause }) => cause.severity === severity);

const filtersOf = (group: string, rows: [name: string, label: string, passes: Filter['passes']][]): Filter[] =>
  rows.map(([name, label, passes]) => ({ name, label, group, passes }));

const BY_STANDING = filtersOf('', [
  ['pages', 'Pages, without variants', (page) => page.standing !== 'variant'],
  ['indexable', 'Can be indexed', (page) => page.standing === 'indexable'],
  ['not-indexable', 'Cannot be indexed', (page) => cannotBeIndexed(page.standing)],
  ['wanted-lost', 'Wanted, but cannot be indexed', (page) => page.wanted && cannotBeIndexed(page.standing)],
  ['closed', 'Closed by robots.txt or noindex', (page) => page.standing === 'closed'],
  ['lost', 'Missing or broken', (page) => page.standing === 'lost'],
  ['unchecked', 'Not checked, for any reason', (page) => page.standing === 'unchecked'],
  ['variants', 'Redirects and other variants', (page) => page.standing === 'variant'],
]);

const BY_FINDING = filtersOf('By what was found', [
  ['errors', 'With errors', (page) => hasSeverity(page, 'error')],
  ['warnings', 'With warnings', (page) => hasSeverity(page, 'warning')],
  ['findings', 'With any finding', (page) => page.findings.length > 0],
  ['new', 'With new findings', (page) => page.findings.some(({ isNew }) => isNew)],
  ['dropped', 'No longer indexable', (page) => page.wasDropped],
  ['unlisted', 'Indexable, not in the sitemap', (page) => page.standing === 'indexable' && !page.inSitemap],
  ['similar', 'Like another page', (page) => page.similarTo !== null],
  ['clicks', 'With clicks from Google', (page) => Boolean(page.clicks)],
]);

const causeFilter = (id: number): string => `cause:${id}`;

/** Every filter that this audit knows, by name, in the order in which they are offered. */
export function allFilters({ pages, causes }: Audit): Map<string, Filter> {
  const verdicts = [...new Set(pages.map(({ verdict }) => verdict))].sort();
  const byVerdict = filtersOf(
    'By verdict',
    verdicts.map((verdict) => [verdictFilter(verdict), verdict, (page) => page.verdict === verdict]),
  );
  const byCause = filtersOf(
    'By cause',
    causes.map(({ id, title, detail }) => [
      causeFilter(id),
      shorten(detail ? `${title}: ${readable(detail)}` : title, LABEL_CHARS),
      (page) => page.findings.some(({ cause }) => cause.id === id),
    ]),
  );
  const filters = [NO_FILTER, ...BY_STANDING, ...byVerdict, ...BY_FINDING, ...byCause];
  return new Map(filters.map((filter) => [filter.name, filter]));
}

/** By the filter's name. One that matches nothing is left out. */
export function countMatches(pages: Page[]): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);
  const fixedFilters = [NO_FILTER, ...BY_STANDING, ...BY_FINDING];
  // There may be thousands of causes, so each page names its own and is not tried against them all.
  for (const page of pages) {
    for (const { name, passes } of fixedFilters) if (passes(page)) add(name);
    add(verdictFilter(page.verdict));
    for (const id of new Set(page.findings.map(({ cause }) => cause.id))) add(causeFilter(id));
  }
  return counts;
}
