// The requests that come after the links have run out.

import type { UrlFacts } from '../model/facts.ts';
import type { PageUrl } from '../model/page.ts';
import type { AcceptedRun } from '../model/record.ts';
import type { Reporter } from '../model/result.ts';
import type { Store } from '../store/store.ts';
import type { VisitedPage } from '../store/visit-table.ts';
import type { SiteFacts, VerdictPolicy } from '../verdict/context.ts';
import { UnreachedUrls } from '../verdict/unreached.ts';
import { type Crawl, factsOfCrawl } from './crawl-site.ts';
import { readDateSources } from './dates/date-sources.ts';
import { findSteadyDateKinds } from './dates/lastmod-probe.ts';
import { findRestless } from './dates/restless-probe.ts';
import { deferChangesInOutage, markForbiddenAsMissing, markLoneAnswers, markOutage } from './doubt/settle.ts';
import { probeMissingPage } from './missing-page-probe.ts';
import { spreadOver } from './sampling/review.ts';
import { isClaimedNewer } from './schedule.ts';
import type { AddNamed } from './sources/named-pages.ts';

/** More new pages than this may be old ones that have come into view, so all of WordPress's dates are read again. */
const FEW_NEW_PAGES = 20;
const MAX_REQUESTS_FOR_LINKS = 2000;

/** Reads feeds and WordPress's API for their dates. With `addNamed`, the pages that they name are queued too. */
export async function readSiteDates(
  { site, store, crawler, connection }: Crawl,
  reporter: Reporter,
  { addNamed, startsAfresh }: { addNamed?: AddNamed; startsAfresh?: boolean } = {},
): Promise<void> {
  const sources = crawler.advertised.mergedWith(store.get('dateSources'), site);
  if (sources.feeds.length === 0 && !sources.wordpressApi) return;
  // What a run that was not accepted found there has not been kept.
  sources.wordpressReadAtMs &&= Math.min(sources.wordpressReadAtMs, store.runs.lastAccepted()?.atMs ?? 0);
  if (startsAfresh || store.visits.countNewDocuments() > FEW_NEW_PAGES) sources.wordpressReadAtMs = undefined;
  const access = {
    site,
    facts: store.facts,
    idOf: addNamed ?? ((url: PageUrl) => store.facts.idOf(site.pathOf(url))),
    download: connection.download,
    isAllowed: (url: string): boolean => crawler.isAdmissible(url.slice(site.origin.length)),
    notice: (message: string): void => reporter.notice(message),
  };
  store.set('dateSources', await readDateSources(sources, access));
  connection.signal.throwIfAborted();
}

/** Asks for the pages that were not due, and that a feed, the API or a sitemap dates after they were last read. */
export async function checkClaimedChanges({ store, crawler }: Crawl): Promise<void> {
  for (const { id, page } of store.visits.notDueWithClaims())
    if (page.kind === 'document' && isClaimedNewer(store.facts.claimsOf(id) ?? {}, page)) crawler.makeDue(id);
  await crawler.drain();
}

/** A page that scrolls off a list may still be linked from an archive that no sample found useful, or that was not due. */
async function lookForLinksTo(unlinked: number[], { store, crawler }: Crawl): Promise<void> {
  const notDue = store.visits.notDueIds();
  if (unlinked.length === 0 || crawler.learner.held().length + notDue.length === 0) return;
  const { survey } = crawler.learner.survey();
  if (!unlinked.some((id) => survey.isPage(id) && crawler.graph.wasAskedDirectly(id))) return;
  crawler.learner.releaseLinked(MAX_REQUESTS_FOR_LINKS);
  for (const id of spreadOver(
    notDue.filter((each) => !survey.isPage(each)),
    MAX_REQUESTS_FOR_LINKS,
  ))
    crawler.makeDue(id);
  await crawler.drain();
}

/** Asks once for each listed page that links no longer lead to, to keep it or to learn why it has gone. */
export async function askForUnreached(
  crawl: Crawl,
  sourceIssues: SiteFacts['sourceIssues'],
  lastRun: AcceptedRun | undefined,
  policy: VerdictPolicy,
): Promise<void> {
  const { store, crawler } = crawl;
  const { samples } = crawler.learner.sampler;
  // With no state, only the old sitemap shows that a URL has an entry, which a sample must not cost it.
  for (const id of store.facts.idsWithEntries()) samples.release(id);
  await crawler.drain();
  const ids: number[] = [];
  for (const id of store.facts.idsWithEntries()) if (!crawler.graph.isReached(id)) ids.push(id);
  if (ids.length === 0) return;

  crawler.conclude();
  const unreached = new UnreachedUrls({ ...factsOfCrawl(crawl), sourceIssues }, lastRun, policy);
  const wanted = ids.filter((id) => {
    const url = store.facts.factsOf(id);
    return url && unreached.isWorthAsking(url);
  });
  for (const id of wanted) crawler.graph.reachDirectly(id);
  await crawler.drain();
  await lookForLinksTo(
    wanted.filter((id) => unreached.explain(store.facts.factsOf(id) as UrlFacts).verdict.reason === 'unlinked'),
    crawl,
  );
}

/** A date within seconds of the request matters only for a page's first date. */
function* newAndRecentlyDated({ visits, facts }: Store): Generator<VisitedPage> {
  for (const visited of visits.recentlyDated())
    if (facts.factsOf(visited.id)?.previous?.content?.fingerprint === undefined) yield visited;
}

/** Makes the probes that the verdicts need, and gives the crawl's facts. These start over in every run. */
export async function finishFacts(crawl: Crawl, wantsDates: boolean, counters: number[] = []): Promise<SiteFacts> {
  const { site, store, crawler, fetcher, connection } = crawl;
  await markOutage(crawl);
  markLoneAnswers(store);
  deferChangesInOutage(store);
  const probed = await probeMissingPage(crawl, store.urls.pathOf(crawler.seedChain.at(-1) ?? 0));
  // The last answer stands in, so that one failed request does not let the site's soft 404s into the sitemap.
  if (probed !== undefined && probed !== 'forbidden') store.set('missingPage', probed);
  const lastRun = store.runs.lastAccepted();
  const forbidsMissing = probed === undefined ? lastRun?.forbidsMissing : probed === 'forbidden';
  // On the first night that it does so, the 403s are more likely a firewall's.
  if (probed === 'forbidden' && (!lastRun || lastRun.forbidsMissing)) await markForbiddenAsMissing(crawl);
  crawler.learner.save();
  const steadyDateKinds = wantsDates
    ? await findSteadyDateKinds(site, newAndRecentlyDated(store), fetcher, connection.signal)
    : [];
  const restless = wantsDates ? await findRestless(site, store.facts, counters, fetcher, connection.signal) : undefined;
  connection.signal.throwIfAborted();
  return { ...factsOfCrawl(crawl), steadyDateKinds, restless, forbidsMissing };
}
