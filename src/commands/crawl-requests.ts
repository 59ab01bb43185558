// The first stage of a crawl: every request that the sitemap needs.
import { crawlSite, factsOfCrawl } from '../crawl/crawl-site.ts';
import { findSteadyDateKinds } from '../crawl/lastmod-probe.ts';
import { crawlFromSitemaps } from '../crawl/sitemap-seeds.ts';
import { withinBudget } from '../crawl/time-budget.ts';
import { loadOldSitemap } from '../sitemap/read/old-sitemap.ts';
import type { Store } from '../store/store.ts';
import type { SiteFacts } from '../verdict/context.ts';
import type { CrawlRun } from './crawl-stages.ts';

export interface Crawled {
  facts: SiteFacts;
  parseKey: string;
  /** Another origin that the old sitemap lists. */
  foreignOrigin?: string;
}

/** Gives undefined when `--max-time` ran out first. */
export function crawlForSitemap(store: Store, run: CrawlRun): Promise<Crawled | undefined> {
  const { plan, settings, context, reporter } = run;
  const wantsDates = [settings, ...settings.rules].some(({ lastmod }) => lastmod === 'auto');
  return withinBudget(settings.maxTime, context.signal, (signal, stopClock) =>
    crawlSite(plan, store, { ...context, signal }, reporter, async (crawl) => {
      if (settings.fromSitemap) await crawlFromSitemaps(crawl, reporter);
      stopClock();
      const foreignOrigin = await loadOldSitemap(
        store.facts,
        store.runs.lastAccepted(),
        crawl.site,
        settings,
        reporter,
      );
      const steadyDateKinds = wantsDates
        ? await findSteadyDateKinds(crawl.site, store.visits.recentlyDated(), crawl.fetcher, signal)
        : [];
      return { facts: { ...factsOfCrawl(crawl, store), steadyDateKinds }, parseKey: crawl.parseKey, foreignOrigin };
    }),
  );
}
