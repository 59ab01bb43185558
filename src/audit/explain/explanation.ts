// One URL's explanation, from its live pages and what the stored runs know of it.

import { isUnchecked } from '../../model/answers.ts';
import type { Explanation, SitemapEvent } from '../../model/explanation.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { UrlEvent, VerdictRow } from '../../model/record.ts';
import type { ContentHistory, Verdict } from '../../model/verdict.ts';
import type { Robots } from '../../robots/rules.ts';
import type { Site } from '../../url/site.ts';
import type { VerdictPolicy } from '../../verdict/context.ts';
import { decideVerdicts } from '../../verdict/decide.ts';
import { engineVerdictsOf } from '../../verdict/engines.ts';
import { factsInMemory, NO_LINK_FACTS } from '../../verdict/memory-facts.ts';
import { checksOf, type ExplainedUrl, fixFor, withEnginesInMind } from './checks.ts';
import type { UrlHistory } from './site-records.ts';
import type { MissingPageProbe } from './soft-404.ts';
import { type StoredUrl, withStoredLinks } from './stored.ts';

/** What is known of a URL before its redirects are followed. */
export type OwnExplanation = Explanation & Required<Pick<Explanation, 'engines'>>;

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
  if (probe) {
    known.set(probe.seed.url, probe.seed.page);
    known.set(site.at(probe.missingPage.path), probe.missingPage);
  }
  const pages = factsInMemory([...known].map(([each, page]) => ({ path: site.pathOf(each), page })));
  const idOf = (each: PageUrl): number => pages.idOf(site.pathOf(each)) ?? 0;
  const seedChain = [idOf(probe?.seed.url ?? url)];
  // The pass spares the match that is nearest the seed. Among so few pages, that must be the seed or the probe.
  const depths = new Map<number, number>();
  if (probe) depths.set(idOf(probe.seed.url), 0).set(idOf(site.at(probe.missingPage.path)), 1);
  const facts = {
    site,
    robots,
    pages,
    links: { ...NO_LINK_FACTS, depthOf: (id: number) => depths.get(id) },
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
function storedDuplicateVerdict({ site, pages }: LiveFacts, stored: StoredUrl | undefined): Verdict | undefined {
  const { duplicateOf, verdict } = stored?.record ?? {};
  const original = duplicateOf === undefined ? undefined : pages.get(site.at(duplicateOf));
  return original && isUnchecked(original) ? verdict : undefined;
}

function historyOf(crawled: StoredUrl | undefined): Explanation['history'] {
  if (!crawled?.record) return null;
  const { listed, verdict, content } = crawled.record;
  const timeOf = (timeMs: number): string => new Date(timeMs).toISOString();
  return {
    crawledAt: timeOf(crawled.run.atMs),
    listed,
    reason: listed ? null : (verdict?.reason ?? null),
    lastmod: content?.lastmod ?? null,
    firstSeen: content ? timeOf(content.firstSeenMs) : null,
    changes: (content?.changesMs ?? []).map(timeOf),
  };
}

function dateOf(content: ContentHistory | undefined): Explanation['date'] {
  return content?.lastmod === undefined ? null : { lastmod: content.lastmod, source: content.dateSource ?? null };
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
  const { site, robots, pages, nowMs } = live;
  const explained: ExplainedUrl = {
    url,
    page: pages.get(url) as Page,
    robots,
    nowMs,
    pageAt: (other) => pages.get(other),
    stored,
  };
  const liveRow = liveRowOf(url, live, policy);
  const liveVerdict = withEnginesInMind(liveRow?.verdict, explained) ?? storedDuplicateVerdict(live, stored);
  const verdict = withStoredLinks(liveVerdict, stored);
  const isBlocked = verdict?.reason === 'blocked-by-robots';
  const checks = checksOf(explained, verdict, liveVerdict);
  const remarks = checks.filter(({ outcome }) => outcome === 'warn').map(({ detail }) => detail);
  return {
    url: site.publicUrlOf(url),
    indexable: verdict === undefined,
    reason: verdict?.reason ?? null,
    evidence: verdict?.evidence ?? ['HTTP 200, allowed, indexable and canonical', ...remarks].join('; '),
    fix: fixFor(verdict, explained),
    path: stored?.record?.way.map((path) => site.publicBase + path) ?? [],
    checks,
    history: historyOf(crawled),
    engines: engineVerdictsOf(
      { url, page: explained.page, verdict: isBlocked ? liveRow?.verdict : verdict },
      robots,
      nowMs,
    ),
    date: dateOf(crawled?.record?.content ?? liveRow?.content),
    events: events.map(sitemapEventOf),
  };
}
