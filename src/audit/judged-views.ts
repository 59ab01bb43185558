// Joins each URL's facts and verdict to what its sitemaps, the engines' rules and external records say.
import { hashOfPath } from '../model/audit-facts.ts';
import type { Page, PageUrl } from '../model/page.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import type { ExternalTable } from '../store/external-table.ts';
import type { JudgedPage } from '../store/verdict-table.ts';
import type { Filters } from '../url/filters.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import type { SiteFacts } from '../verdict/context.ts';
import { engineVerdictsOf } from '../verdict/engines.ts';
import { isSameAsMissing } from '../verdict/soft-404.ts';
import type { JudgedView } from './rule.ts';
import { MARK, type UrlIndex } from './url-index.ts';

export interface ViewSources {
  facts: SiteFacts;
  tables: AuditTables;
  externalRecords: ExternalTable;
  filters: Filters;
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

export function judgedViewOf({ id, path, page, verdict, depth }: JudgedPage, sources: ViewSources): JudgedView {
  const { site, seedChain, robots, nowMs } = sources.facts;
  const url = site.at(path);
  const externalRecords = sources.externalRecords
    .of(path)
    .filter(({ writtenUrl }) => writtenUrl === undefined || isExactly(writtenUrl, url, site));
  return {
    id,
    url,
    name: site.publicBase + path,
    page,
    document: page.kind === 'document' ? page : undefined,
    verdict,
    engines: engineVerdictsOf({ url, page, verdict }, robots, nowMs),
    depth,
    isSeed: seedChain.includes(id),
    published: sources.tables.publishedEntryOf(id),
    externalRecords,
    clicks: externalRecords.find(({ source }) => source === 'performance')?.clicks,
  };
}

export const isServerError = (page: Page): boolean =>
  page.kind === 'http-error' && page.status >= 500 && !page.challenge;

function statusOf(page: Page): number {
  if (page.kind === 'document') return 200;
  return 'status' in page ? page.status : 0;
}

function nextUrlOf({ page, document, engines }: JudgedView): PageUrl | undefined {
  if (page.kind === 'redirect') return page.target;
  const canonical = engines.googlebot.reason === 'non-canonical' ? document?.canonical : undefined;
  return canonical?.onSite ? (canonical.url as PageUrl) : undefined;
}

/** Enters what follows from a URL's own facts. */
export function addToIndex(view: JudgedView, index: UrlIndex, { facts, tables, filters }: ViewSources): void {
  const { id, url, page, document, verdict } = view;
  const { site, pages, missingPage, seedChain } = facts;
  const path = site.pathOf(url);
  const nextUrl = nextUrlOf(view);
  index.mark(id, MARK.known);
  index.setReason(id, view.engines.googlebot.reason);
  index.statuses[id] = statusOf(page);
  index.pathHashes[id] = hashOfPath(path);
  if (nextUrl) index.nextIds[id] = pages.idOf(site.pathOf(nextUrl)) ?? 0;
  if (page.kind === 'redirect') index.mark(id, MARK.redirect);
  if (isServerError(page)) index.mark(id, MARK.failing);
  if (!document?.details) return;
  if (verdict?.reason === 'excluded' && !filters.reasonNotToList(path)) index.mark(id, MARK.trapSample);
  // The verdict spares one such page, in case it is the home page.
  if (missingPage && !verdict && !view.isSeed && path !== '/') {
    if (isSameAsMissing(path, page, missingPage, pages.pageOf(seedChain.at(-1) ?? 0)))
      index.mark(id, MARK.sameAsMissing);
  }
  if (!verdict || (verdict.reason !== 'duplicate' && !url.includes('?'))) index.mark(id, MARK.showsTemplate);
  if (verdict || document.shell || document.details.textBytes === 0) return;
  index.mark(id, MARK.comparable);
  tables.addComparable(id, document.details.title, document.fingerprint);
}
