// Every request that a sitemap needs, in order.

import { isInside } from '../fetch/folder/site-folder.ts';
import type { RobotsFile } from '../fetch/robots-file.ts';
import type { Context } from '../model/context.ts';
import type { CrawlResult, Reporter } from '../model/result.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { loadOldSitemap } from '../sitemap/read/old-sitemap.ts';
import { AlertTable } from '../store/alert-table.ts';
import type { Store } from '../store/store.ts';
import type { SiteFacts, VerdictPolicy } from '../verdict/context.ts';
import { type Crawl, crawlSite, factsOfCrawl } from './crawl-site.ts';
import { askForUnreached, checkClaimedChanges, finishFacts, readSiteDates } from './follow-ups.ts';
import type { CrawlPlan } from './plan.ts';
import { crawlFromSitemaps, readSitemapDates } from './sitemap-seeds.ts';
import { withinBudget } from './time-budget.ts';

export interface SitemapCrawl {
  plan: CrawlPlan;
  settings: CrawlSettings;
  context: Context;
  reporter: Reporter;
  /** Filled in with the counts of requests. */
  result: CrawlResult;
}

export interface Crawled {
  facts: SiteFacts;
  parseKey: string;
  robotsFile: RobotsFile;
  certificateEndsAtMs?: number;
  /** Another origin that the old sitemap lists. */
  foreignOrigin?: string;
}

/** A crawl that `--max-time` stopped. */
export interface Unfinished {
  /** What it saw, if it got as far as the seed. */
  seen?: Crawled;
  /** The work of the run before it had expired. */
  hasLostWork: boolean;
}

const crawledOf = (crawl: Crawl, facts: SiteFacts): Crawled => ({
  facts,
  parseKey: crawl.parseKey,
  robotsFile: crawl.robots,
  certificateEndsAtMs: crawl.connection.client.certificateEndsAtMs,
});

/** `auditRequests` come after the sitemap's own, and change no entry. */
export async function crawlForSitemap(
  store: Store,
  run: SitemapCrawl,
  policy: VerdictPolicy,
  auditRequests?: (crawl: Crawl) => Promise<void>,
): Promise<Crawled | Unfinished> {
  const { settings, context, reporter, result } = run;
  const lastRun = store.runs.lastAccepted();
  const wantsDates = [settings, ...settings.rules].some(({ lastmod }) => lastmod === 'auto');
  const checksAll = settings.full || auditRequests !== undefined || run.plan.folder !== undefined;
  const plan = {
    ...run.plan,
    spread: checksAll ? undefined : settings.spread,
    hasTimeLimit: settings.maxTime !== undefined,
    // A --force that every run has says nothing of tonight's answers.
    isForced: settings.force && !new AlertTable(store.db).baseline()?.wasForced,
    guardsWork: !settings.force && !run.plan.folder,
  };
  let unfinished: Unfinished = { hasLostWork: false };
  const onOutOfTime = (crawl: Crawl | undefined, hasLostWork: boolean): void => {
    unfinished = { seen: crawl && crawledOf(crawl, factsOfCrawl(crawl)), hasLostWork };
  };
  const crawled = await withinBudget(settings.maxTime, context.signal, (signal, stopClock) => {
    const hooks = { ...context, signal, onOutOfTime, onStats: (stats: object) => Object.assign(result, stats) };
    return crawlSite(plan, store, hooks, reporter, async (crawl): Promise<Crawled> => {
      const sourceIssues = settings.fromSitemap ? await crawlFromSitemaps(crawl) : [];
      await crawl.crawler.retryUnchecked();
      const foreignOrigin = await loadOldSitemap(store.facts, lastRun, crawl.site, plan.seed, settings, reporter);
      await askForUnreached(crawl, sourceIssues, lastRun, policy);
      stopClock();
      if (wantsDates || settings.spread > 1) await readSiteDates(crawl, reporter);
      if (wantsDates && plan.folder && !settings.fromSitemap) await readSitemapDates(crawl);
      await checkClaimedChanges(crawl);
      const isOldSitemapFromBuild = plan.folder && isInside(plan.folder, settings.out);
      const facts = { ...(await finishFacts(crawl, wantsDates)), sourceIssues, isOldSitemapFromBuild };
      result.notDue = store.visits.countNotDue();
      if (auditRequests) {
        facts.links = crawl.crawler.graph.freeze();
        await auditRequests(crawl);
      }
      return { ...crawledOf(crawl, facts), foreignOrigin };
    });
  });
  return crawled ?? unfinished;
}
