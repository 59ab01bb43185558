// Gives the rules their view of the site: its facts and verdicts, joined to its sitemaps and external records.
import type { Page, PageUrl } from '../model/page.ts';
import type { Coverage } from '../model/record.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import type { ExternalTable } from '../store/external-table.ts';
import type { Store } from '../store/store.ts';
import type { JudgedPage } from '../store/verdict-table.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { pageLookupOf, type SiteFacts } from '../verdict/context.ts';
import { sawAllLinks } from '../verdict/coverage.ts';
import { LinkerIndex } from './linkers.ts';
import type { PageView, SiteView } from './rule.ts';
import { soft404Evidence } from './soft-404.ts';

export interface AuditSources extends Pick<SiteView, 'sitemaps' | 'externalScope' | 'missingPage'> {
  /** It holds the verdicts of the pass over `facts`. */
  store: Store;
  facts: SiteFacts;
  coverage: Coverage;
  tables: AuditTables;
  externalRecords: ExternalTable;
}

function statusOf(page: Page): number | undefined {
  if (page.kind === 'document') return 200;
  return 'status' in page ? page.status : undefined;
}

/**
 * Whether `written` is the page's own address. Normalising also takes its `http:`, `www.` and `?utm_source=` forms
 * to the page, but Google is right to leave those out, so what it says of them is not about the page.
 */
function isExactly(written: string, url: PageUrl, site: Site): boolean {
  const parsed = parseHttpUrl(written);
  if (!parsed || !site.isExactOrigin(parsed)) return false;
  const own = new URL(url);
  return (
    parsed.searchParams.size === own.searchParams.size && parsed.pathname.includes(';') === own.pathname.includes(';')
  );
}

function viewOf({ id, path, page, verdict, depth }: JudgedPage, sources: AuditSources): PageView {
  const { site, seedChain } = sources.facts;
  const url = site.at(path);
  return {
    id,
    url,
    name: site.publicBase + path,
    page,
    document: page.kind === 'document' ? page : undefined,
    verdict,
    depth,
    isSeed: seedChain.includes(id),
    published: sources.tables.publishedEntryOf(id),
    externalRecords: sources.externalRecords
      .of(path)
      .filter(({ writtenUrl }) => writtenUrl === undefined || isExactly(writtenUrl, url, site)),
  };
}

/** Stores what the reports need of each page, and indexes the links to those that a rule will name sources for. */
function indexPages(
  views: Iterable<PageView>,
  knownPages: Pick<SiteView, 'missingPage' | 'seedPage'>,
  { store, tables, facts }: AuditSources,
): LinkerIndex {
  const needsLinkers = new Uint8Array(store.urls.highestId + 1);
  for (const { id, page, document, verdict, depth, isSeed } of views) {
    const isSoft404 = document && !verdict && soft404Evidence(document, isSeed, knownPages);
    const isComparable = !verdict && document?.details?.textBytes && !document.shell && !isSoft404;
    tables.note(id, {
      status: statusOf(page),
      title: document?.details?.title,
      fingerprint: isComparable ? document.fingerprint : undefined,
    });
    if (depth === undefined || isSoft404 || verdict?.reason === 'not-found' || verdict?.reason === 'redirect')
      needsLinkers[id] = 1;
  }
  return new LinkerIndex(store, facts.site.publicBase, (id) => needsLinkers[id] === 1);
}

export function viewSite(sources: AuditSources): SiteView {
  const { store, facts, coverage, tables, externalRecords, sitemaps, externalScope, missingPage } = sources;
  const { site, robots, pages, seedChain, nowMs } = facts;
  const pageAt = pageLookupOf(facts);
  const seed = pages.pageOf(seedChain.at(-1) ?? 0);
  const seedPage = seed?.kind === 'document' ? seed : undefined;

  const viewById = (id: number | undefined): PageView | undefined => {
    const judged = id === undefined ? undefined : store.verdicts.judgedPage(id);
    return judged && viewOf(judged, sources);
  };
  function* viewsOf(ids: number[]): Generator<PageView> {
    for (const id of ids) yield viewById(id) as PageView;
  }
  function* views(only?: 'skipped'): Generator<PageView> {
    for (const judged of store.verdicts.judgedPages(only)) yield viewOf(judged, sources);
  }
  const linkers = indexPages(views(), { missingPage, seedPage }, sources);

  return {
    site,
    robots,
    nowMs,
    sitemaps,
    externalScope,
    missingPage,
    seedPage,
    views,
    pageAt,
    sawAllLinks: sawAllLinks(coverage),
    knowsPublishedEntries: tables.publishedCount > 0 && sitemaps.every(({ readWhole }) => readWhole),
    viewAt: (url) => viewById(pages.idOf(site.pathOf(url))),
    linkersOf: (id) => linkers.of(id),
    startsChain: ({ id, published }) => id === seedChain[0] || published !== undefined || !linkers.isMidChain(id),
    commonestDates: () => tables.commonestDates(),
    *duplicateGroups(by) {
      for (const ids of tables.duplicateGroups(by)) yield { size: ids.length, views: () => viewsOf(ids) };
    },
    *uncrawledUrls() {
      for (const path of externalRecords.paths()) {
        if (!pageAt(site.at(path))) yield { name: site.publicBase + path, externalRecords: externalRecords.of(path) };
      }
    },
  };
}
