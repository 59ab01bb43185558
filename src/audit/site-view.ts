// Judges every URL, and gives the rules their view of the result.

import type { Crawl } from '../crawl/crawl-site.ts';
import type { Page, PageUrl } from '../model/page.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import type { ExternalTable } from '../store/external-table.ts';
import type { Store } from '../store/store.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { createCourt } from '../verdict/context.ts';
import { Oddities } from '../verdict/crawl-issues.ts';
import { judge } from '../verdict/page-verdict.ts';
import { robotsBan } from './engines.ts';
import { LinkerIndex } from './linkers.ts';
import type { PageView, SiteView } from './rule.ts';
import { soft404Evidence } from './soft-404.ts';

export interface AuditSources extends Pick<SiteView, 'sitemaps' | 'externalScope' | 'missingPage'> {
  store: Store;
  tables: AuditTables;
  externalRecords: ExternalTable;
  crawl: Crawl;
}

function statusOf(page: Page): number | undefined {
  if (page.kind === 'document') return 200;
  return 'status' in page ? page.status : undefined;
}

/** Google rightly leaves out a page's `http:`, `www.` and `?utm_source=` forms, which the crawl folds into the page. */
function isSpelledAs(written: string, url: PageUrl, site: Site): boolean {
  const parsed = parseHttpUrl(written);
  if (!parsed || !site.isExactOrigin(parsed)) return false;
  const own = new URL(url);
  return (
    parsed.searchParams.size === own.searchParams.size && parsed.pathname.includes(';') === own.pathname.includes(';')
  );
}

export function viewSite(sources: AuditSources): { view: SiteView; oddities: Oddities } {
  const { store, tables, externalRecords, crawl, sitemaps, externalScope, missingPage } = sources;
  const { site, crawler } = crawl;
  const { graph, seedChain } = crawler;
  const nowMs = Date.now();
  const court = createCourt(store, crawl, nowMs);
  const seed = store.visits.pageOf(seedChain.at(-1) ?? 0);
  const seedPage = seed?.kind === 'document' ? seed : undefined;

  const viewOf = (id: number, path: string, page: Page): PageView => {
    const url = site.at(path);
    const document = page.kind === 'document' ? page : undefined;
    const [verdict, depth, isSeed] = [judge(url, page, court), graph.depthOf(id), seedChain.includes(id)];
    return {
      id,
      url,
      name: site.publicBase + path,
      page,
      document,
      verdict,
      depth,
      isSeed,
      published: tables.publishedEntryOf(id),
      externalRecords: externalRecords
        .of(path)
        .filter(({ spelling }) => spelling === undefined || isSpelledAs(spelling, url, site)),
    };
  };
  const viewById = (id: number | undefined): PageView | undefined => {
    const page = id === undefined ? undefined : store.visits.pageOf(id);
    return id === undefined || !page ? undefined : viewOf(id, store.urls.pathOf(id), page);
  };
  function* viewsOf(ids: number[]): Generator<PageView> {
    for (const id of ids) yield viewById(id) as PageView;
  }
  function* views(only?: 'skipped'): Generator<PageView> {
    for (const { id, path, page } of only ? store.visits.skipped() : store.visits.all()) yield viewOf(id, path, page);
  }

  const oddities = new Oddities();
  const needsLinkers = new Uint8Array(store.urls.highestId + 1);
  let enginesSeeMore = false;
  for (const { id, url, name, page, document, verdict, depth, isSeed } of views()) {
    enginesSeeMore ||= verdict?.reason === 'blocked-by-robots' && !robotsBan(url, crawl.robots.rules)?.bindsAll;
    const isSoft404 = document && !verdict && soft404Evidence(document, isSeed, { missingPage, seedPage });
    oddities.note(name, page);
    store.verdicts.put({ id, verdict, depth, parent: graph.parentOf(id), inbound: graph.inboundOf(id), missedRuns: 0 });
    const isComparable = !verdict && document?.details?.textBytes && !document.shell && !isSoft404;
    tables.note(id, {
      status: statusOf(page),
      title: document?.details?.title,
      fingerprint: isComparable ? document.fingerprint : undefined,
    });
    if (depth === undefined || isSoft404 || verdict?.reason === 'not-found' || verdict?.reason === 'redirect')
      needsLinkers[id] = 1;
  }
  const linkers = new LinkerIndex(store, site.publicBase, (id) => needsLinkers[id] === 1);

  const view: SiteView = {
    ...{ site, robots: crawl.robots.rules, nowMs, sitemaps, externalScope, missingPage, seedPage, views },
    // A filter, a shell or a page that is closed to us but open to an engine hides links too, in a complete crawl.
    sawAllLinks:
      oddities.complete && seedPage !== undefined && !oddities.get('filter') && !seedPage.shell && !enginesSeeMore,
    knowsPublishedEntries: tables.listedCount > 0 && sitemaps.every(({ readWhole }) => readWhole),
    pageAt: court.pageAt,
    viewAt: (url) => viewById(store.urls.find(site.pathOf(url))),
    linkersOf: (id) => linkers.of(id),
    startsChain: ({ id, published }) => id === seedChain[0] || published !== undefined || !linkers.isMidChain(id),
    commonestDates: () => tables.commonestDates(),
    *duplicateGroups(by) {
      for (const ids of tables.duplicateGroups(by)) yield { size: ids.length, views: () => viewsOf(ids) };
    },
    *uncrawledUrls() {
      for (const path of externalRecords.paths()) {
        if (!store.visits.pageOf(store.urls.find(path) ?? 0))
          yield { name: site.publicBase + path, externalRecords: externalRecords.of(path) };
      }
    },
  };
  return { view, oddities };
}
