// The stages of a crawl, in order: crawl, judge, guard, write, accept.
import { join, resolve } from 'node:path';
import { type Crawl, crawlSite, OUT_OF_TIME } from '../crawl/crawl-site.ts';
import { probeRecentDates, type RecentDateJudge } from '../crawl/lastmod-probe.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import { crawlFromSitemaps } from '../crawl/sitemap-seeds.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import { failure, SitetrawlError } from '../model/errors.ts';
import { SECOND_MS } from '../model/limits.ts';
import type { Changes, CrawlResult, Delivery, Reporter } from '../model/result.ts';
import { wantsPublishing } from '../publish/publication.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { digestsOf, loadOldSitemap } from '../sitemap/read/old-sitemap.ts';
import { announcementsOf, entriesOf } from '../sitemap/write/listed-entries.ts';
import { extensionsFor, extrasFor, newsEntries } from '../sitemap/write/listed-extensions.ts';
import { checkOutput, writeOutput } from '../sitemap/write/output.ts';
import { acceptWritten, SITEMAP_STATE, siteFolderOf, withSiteLock, withStore } from '../store/site-state.ts';
import type { Store } from '../store/store.ts';
import { judgeSite } from '../verdict/decide.ts';
import { whyEmpty, whyHeldBack, whyOneUrl } from '../verdict/diagnosis.ts';
import { warningsFor } from '../verdict/warnings.ts';
import { hintAtFolder, hintAtSharedState } from './crawl-notices.ts';
import { planCrawl } from './plan.ts';

interface Run {
  plan: CrawlPlan;
  settings: CrawlSettings;
  context: Context;
  reporter: Reporter;
  /** Where the site's state is. */
  folder: string;
  /** Filled in as the stages go. */
  result: CrawlResult;
}

const MAX_CHANGES_SHOWN = 100_000;

export const emptyResult = (site: string, warnings: string[] = []): CrawlResult => ({
  ...{ site, complete: false, listed: 0, added: 0, changed: 0, removed: 0 },
  ...{ files: [], warnings, leftOut: [], seconds: 0 },
});

const afterStopping = ({ dryRun }: CrawlSettings): string =>
  dryRun ? 'A dry run keeps none of its work.' : 'Nothing was written, and the next run carries on from here.';

/** Gives undefined when the time budget ran out first. */
async function crawlWithinBudget(store: Store, run: Run): Promise<[Crawl, RecentDateJudge] | undefined> {
  const { plan, settings, context, reporter } = run;
  const budget = new AbortController();
  const timer = settings.maxTime && setTimeout(() => budget.abort(OUT_OF_TIME), settings.maxTime * SECOND_MS);
  const signal = AbortSignal.any([budget.signal, ...(context.signal ? [context.signal] : [])]);
  const wantsDates = [settings, ...settings.rules].some(({ lastmod }) => lastmod === 'auto');
  try {
    return await crawlSite(
      plan,
      store,
      { ...context, signal },
      reporter,
      async (crawl): Promise<[Crawl, RecentDateJudge]> => {
        if (settings.fromSitemap) await crawlFromSitemaps(crawl, reporter);
        // Checking dates starts over in every run, so a budget that cut it short might never let one finish.
        clearTimeout(timer);
        return [crawl, wantsDates ? await probeRecentDates(crawl.site, store, crawl.fetcher, signal) : () => false];
      },
    );
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    reporter.warn(`The crawl used up its --max-time of ${settings.maxTime} s. ${afterStopping(settings)}`);
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function changesOf(store: Store, base: string): Changes {
  const urls = (change: 'added' | 'changed'): string[] =>
    store.verdicts.changed(change, MAX_CHANGES_SHOWN).map(({ path }) => base + path);
  const removed = store.verdicts
    .changed('removed', MAX_CHANGES_SHOWN)
    .map(({ path, reason = 'unlinked', evidence = '' }) => ({ url: base + path, reason, evidence }));
  return { added: urls('added'), changed: urls('changed'), removed };
}

async function runStages(store: Store, run: Run): Promise<void> {
  const { settings, context, reporter, result } = run;
  if (settings.dryRun) store.beginDryRun();
  hintAtSharedState(store, settings, reporter);
  const crawled = await crawlWithinBudget(store, run);
  if (!crawled) return;
  const [crawl, believesRecent] = crawled;
  const { site } = crawl;

  const foreignOrigin = await loadOldSitemap(store, site, settings, reporter);
  const judgement = judgeSite(store, crawl, settings, believesRecent);
  const { listed, added, changed, removed, kept } = judgement.counts;
  const { complete } = judgement.oddities;
  Object.assign(result, {
    site: site.publicBase,
    complete,
    listed,
    added,
    changed,
    removed,
    leftOut: judgement.leftOut.list(),
  });
  if (settings.dryRun) result.changes = changesOf(store, site.publicBase);
  for (const warning of warningsFor(judgement.oddities, kept)) reporter.warn(warning);
  if (listed === 1) {
    const { message, isFault } = whyOneUrl(store, crawl, judgement);
    reporter[isFault ? 'warn' : 'notice'](message);
  }

  const heldBack = settings.force ? undefined : whyHeldBack(store, crawl, judgement);
  const refusal =
    listed === 0 ? failure(whyEmpty(store, crawl, judgement)) : heldBack && new SitetrawlError('held-back', heldBack);
  if (refusal) {
    store.discard();
    throw refusal;
  }
  if (settings.dryRun) return;

  const atMs = Date.now();
  const formerUrls = [store.get('accepted')?.sitemapUrl, `${site.origin}/`, foreignOrigin].filter(
    (url) => url !== undefined,
  );
  const entries = (): ReturnType<typeof entriesOf> => entriesOf(store, crawl, settings, atMs);
  const news = settings.news ? newsEntries(store, crawl, settings, atMs, reporter) : undefined;
  const written = await writeOutput(
    {
      entries,
      extensions: extensionsFor(settings),
      news,
      publicBase: site.publicBase,
      formerUrls,
      signal: context.signal,
    },
    settings,
    reporter,
  );
  Object.assign(result, written);
  const { maxDepth, maxPages } = settings;
  const digests = await digestsOf(written.files);
  const place = { base: site.publicBase, out: resolve(settings.out), sitemapUrl: written.sitemapUrl };
  const accepted = { ...place, atMs, digests, maxDepth, maxPages };
  const publication = {
    ...written,
    site: site.publicBase,
    loginOrigin: site.origin,
    announcements: () => announcementsOf(store, site.publicBase),
  };
  // The verdicts outlive acceptance, for as long as the store is open.
  acceptWritten(store, crawl.parseKey, accepted, reporter);
  if (!wantsPublishing(settings)) return;
  const { publish } = await import('../publish/publish.ts');
  const sending = (): Promise<Delivery[]> => publish(publication, run.folder, settings, context, reporter);
  result.publishing = await interruptible(
    context,
    sending,
    'Stopped. The sitemap is written, and the next run sends what is still pending.',
  );
}

/** Throws for whatever is wrong that shows without a request. */
export async function checkAndPlan(url: string, settings: CrawlSettings, context: Context): Promise<CrawlPlan> {
  const plan = await planCrawl(url, settings, context, { extras: extrasFor(settings) });
  if (wantsPublishing(settings)) await (await import('../publish/publish.ts')).checkPublishing(settings, context);
  return plan;
}

/** Crawls one site and writes its sitemap. An error carries what was known by then as its `result`. */
export async function runCrawl(url: string, settings: CrawlSettings, context: Context): Promise<CrawlResult> {
  const startedMs = performance.now();
  const plan = await checkAndPlan(url, settings, context);
  const reporter = createReporter(context);
  const result = emptyResult(settings.publicUrl ?? plan.seed.origin, reporter.warnings);
  const folder = siteFolderOf(plan.seed, settings, context.env);
  const run = { plan, settings, context, reporter, folder, result };
  try {
    if (!settings.dryRun) checkOutput(settings);
    hintAtFolder(plan.seed, settings, reporter);
    context.logger?.info({ site: result.site }, 'crawl started');
    const work = (): Promise<void> =>
      withStore(join(folder, SITEMAP_STATE), reporter, (store) => runStages(store, run));
    await interruptible(
      context,
      () => withSiteLock(folder, work),
      settings.dryRun ? 'Stopped.' : 'Stopped. The old files are untouched, and the next run resumes from here.',
    );
    context.logger?.info({ site: result.site, listed: result.listed }, 'crawl finished');
    return result;
  } catch (error) {
    if (error instanceof SitetrawlError) error.result = result;
    throw error;
  } finally {
    result.seconds = Math.round(performance.now() - startedMs) / SECOND_MS;
  }
}
