import type { Crawl } from '../crawl/crawl-site.ts';
import type { Store } from '../store/store.ts';
import { pairDuplicates } from './duplicates.ts';
import { type Court, judge } from './page-verdict.ts';

/** Gives the verdicts their view of the whole crawl: other pages' facts, and who duplicates whom. */
export function createCourt(store: Store, { site, filters }: Pick<Crawl, 'site' | 'filters'>, nowMs: number): Court {
  const { urls, visits } = store;
  const pageAt: Court['pageAt'] = (url) => visits.pageOf(urls.find(site.pathOf(url)) ?? 0);
  const withoutDuplicates: Court = { site, filters, nowMs, pageAt, originalOf: () => undefined };

  const originals = new Map<number, number>();
  for (const ids of visits.equalBodies()) {
    const members = ids.map((id) => ({ id, path: urls.pathOf(id) }));
    const contenders = new Set(pairDuplicates(members).flat());
    const eligible = [...contenders].filter(({ id, path }) => {
      const page = visits.pageOf(id);
      // A page that is down tonight keeps its place, so that its copy does not step in for one night.
      return page?.kind !== 'document' || !judge(site.at(path), page, withoutDuplicates);
    });
    for (const [duplicate, original] of pairDuplicates(eligible)) originals.set(duplicate.id, original.id);
  }

  const originalOf: Court['originalOf'] = (url) => {
    const id = originals.size === 0 ? undefined : originals.get(urls.find(site.pathOf(url)) ?? 0);
    return id === undefined ? undefined : site.at(urls.pathOf(id));
  };
  return { ...withoutDuplicates, originalOf };
}
