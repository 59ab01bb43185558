// The first stage of a crawl: every request that the sitemap needs.
import { crawlSite } from '../crawl/crawl-site.ts';
import { askForUnreached, checkClaimedChanges, finishFacts, readSiteDates } from '../crawl/follow-ups.ts';
import { crawlFromSitemaps, readSitemapDates } from '../crawl/sitemap-seeds.ts';
import { withinBudget } from '../crawl/time-budget.ts';
import { isInside } from '../fetch/folder/site-folder.ts';
import type { RobotsFile } from '../fetch/robots-file.ts';
import { loadOldSitemap } from '../sitemap/read/old-sitemap.ts';
import type { Store } from '../store/store.ts';
import type { SiteFacts, VerdictPolicy } from '../verdict/context.ts';
import type { AddedAudit } from './crawl-audit.ts';
import type { CrawlRun } from './crawl-stages.ts';

export interface Crawled {
  facts: SiteFacts;
  parseKey: string;
  robotsFile: RobotsFile;
  certificateEndsAtMs?: number;
  /** Another origin that the old sitemap lists. */
  foreignOrigin?: string;
}

/** Gives undefined when `--max-time` ran out first. */
export function crawlForSitemap(
  store: Store,
  run: CrawlRun,
  policy: VerdictPolicy,
  audit?: AddedAudit,
): Promise<Crawled | undefined> {
  const { settings, context, reporter, result } = run;
  const lastRun = store.runs.lastAccepted();
  const wantsDates = [settings, ...settings.rules].some(({ lastmod }) => lastmod === 'auto');
  const checksAll = settings.full || audit !== undefined || run.plan.folder !== undefined;
  const plan = {
    ...run.plan,
    spread: checksAll ? undefined : settings.spread,
    hasTimeLimit: settings.maxTime !== undefined,
  };

  return withinBudget(settings.maxTime, context.signal, (signal, stopClock) => {
    const hooks = { ...context, signal, onStats: (stats: object) => Object.assign(result, stats) };
    return crawlSite(plan, store, hooks, reporter, async (crawl): Promise<Crawled> => {
      const sourceIssues = settings.fromSitemap ? await crawlFromSitemaps(crawl) : [];
      await crawl.crawler.retryUnchecked();
      const foreignOrigin = await loadOldSitemap(store.facts, lastRun, crawl.site, plan.seed, settings, reporter);
      await askForUnreached(crawl, sourceIssues, lastRun, policy);

      if (!audit) stopClock();
      if (wantsDates || settings.spread > 1) await readSiteDates(crawl, reporter);
      if (wantsDates && plan.folder && !settings.fromSitemap) await readSitemapDates(crawl);
      await checkClaimedChanges(crawl);
      const isOldSitemapFromBuild = plan.folder && isInside(plan.folder, settings.out);
      const facts = { ...(await finishFacts(crawl, wantsDates)), sourceIssues, isOldSitemapFromBuild };
      result.notDue = store.visits.countNotDue();
      await audit?.makeRequests(crawl);
      stopClock();
      const { certificateEndsAtMs } = crawl.connection.client;
      return { facts, parseKey: crawl.parseKey, robotsFile: crawl.robots, certificateEndsAtMs, foreignOrigin };
    });
  });
}
