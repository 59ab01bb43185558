// One URL's explanation, from its live pages and what the stored runs know of it.

import { isUnchecked } from '../../model/answers.ts';
import type { ContentHistory } from '../../model/content-history.ts';
import type { Explanation, SitemapEvent } from '../../model/explanation.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { UrlEvent, VerdictRow } from '../../model/record.ts';
import { type Checks, verdictFor } from '../../model/verdict.ts';
import type { Robots } from '../../robots/rules.ts';
import type { Site } from '../../url/site.ts';
import type { VerdictPolicy } from '../../verdict/context.ts';
import { decideVerdicts } from '../../verdict/decide.ts';
import { engineVerdictsOf } from '../../verdict/engines.ts';
import { factsInMemory, NO_LINK_FACTS } from '../../verdict/memory-facts.ts';
import { checksOf, type ExplainedUrl, fixFor } from './checks.ts';
import type { UrlHistory } from './site-records.ts';
import type { MissingPageProbe } from './soft-404.ts';
import { type StoredUrl, withStoredChecks } from './stored.ts';

/** What is known of a URL before its redirects are followed. */
export type OwnExplanation = Omit<Explanation, 'redirects' | 'final' | 'finalEvidence' | 'finalEngines' | 'suggestion'>;

export interface LiveFacts {
  site: Site;
  robots: Robots;
  pages: Map<PageUrl, Page>;
  probe?: MissingPageProbe;
  nowMs: number;
}

/** Runs the verdict pass over the live pages, as if they were a whole site. */
function liveRowOf(url: PageUrl, live: LiveFacts, policy: VerdictPolicy): VerdictRow | undefined {
  const { site, robots, probe, nowMs } = live;
  const known = new Map(live.pages);
  if (probe) known.set(probe.seed.url, probe.seed.page);
  const pages = factsInMemory([...known].map(([each, page]) => ({ path: site.pathOf(each), page })));
  const idOf = (each: PageUrl): number => pages.idOf(site.pathOf(each)) ?? 0;
  const seedChain = [idOf(probe?.seed.url ?? url)];
  const facts = {
    site,
    robots,
    pages,
    enginesHaveOwnRules: true,
    links: NO_LINK_FACTS,
    missingPage: probe?.missingPage,
    seedChain,
    steadyDateKinds: [],
    sourceIssues: [],
    cutFamilies: new Map(),
    nowMs,
  };
  const rows: VerdictRow[] = [];
  decideVerdicts(facts, undefined, policy, (row) => rows.push(row));
  return rows.find(({ id }) => id === idOf(url));
}

/** As in a crawl, a duplicate stays one while its original gives no answer. */
function storedDuplicateChecks({ site, pages }: LiveFacts, stored: StoredUrl | undefined): Checks {
  const { duplicateOf, checks = [] } = stored?.record ?? {};
  const original = duplicateOf === undefined ? undefined : pages.get(site.at(duplicateOf));
  return original && isUnchecked(original) ? checks.filter(({ reason }) => reason === 'duplicate') : [];
}

function historyOf(crawled: StoredUrl | undefined): Explanation['history'] {
  if (!crawled?.record) return null;
  const { listed, checks, content } = crawled.record;
  const timeOf = (timeMs: number): string => new Date(timeMs).toISOString();
  return {
    crawledAt: timeOf(crawled.run.atMs),
    listed,
    reason: listed ? null : (verdictFor(checks, 'sitemap')?.reason ?? null),
    lastmod: content?.lastmod ?? null,
    firstSeen: content ? timeOf(content.firstSeenMs) : null,
    changes: (content?.changesMs ?? []).map(timeOf),
  };
}

function dateOf(content: ContentHistory | undefined): Explanation['date'] {
  return content?.lastmod && content.dateSource ? { lastmod: content.lastmod, source: content.dateSource } : null;
}

const sitemapEventOf = ({ atMs, event, reason, evidence }: UrlEvent): SitemapEvent => ({
  at: new Date(atMs).toISOString(),
  event,
  reason: reason ?? null,
  evidence: evidence ?? null,
});

export function explanationOf(
  url: PageUrl,
  live: LiveFacts,
  policy: VerdictPolicy,
  { stored, crawled, events }: UrlHistory,
): OwnExplanation {
  const { site, pages } = live;
  const liveRow = liveRowOf(url, live, policy);
  const failed = withStoredChecks([...(liveRow?.checks ?? []), ...storedDuplicateChecks(live, stored)], stored);
  const explained: ExplainedUrl = {
    url,
    page: pages.get(url) as Page,
    failed,
    pageAt: (other) => pages.get(other),
    stored,
  };
  const reason = verdictFor(failed, 'sitemap')?.reason ?? null;
  const checks = checksOf(explained);
  const remarks = checks.filter(({ outcome }) => outcome === 'warn').map(({ detail }) => detail);
  const deciding = checks.find(({ outcome }) => outcome === 'fail');
  return {
    url: site.publicUrlOf(url),
    indexable: reason === null,
    reason,
    evidence: deciding?.detail ?? ['HTTP 200, allowed, indexable and canonical', ...remarks].join('; '),
    fix: fixFor(failed),
    path: stored?.record?.way.map((path) => site.publicBase + path) ?? [],
    checks,
    history: historyOf(crawled),
    engines: engineVerdictsOf(failed),
    date: dateOf(crawled?.record?.content ?? liveRow?.content),
    events: events.map(sitemapEventOf),
  };
}
