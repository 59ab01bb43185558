// `sitetrawl crawl`: checks the settings, takes the site's lock, and runs the stages.

import { dirname, join } from 'node:path';
import type { CrawlPlan } from '../crawl/plan.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import { SitetrawlError } from '../model/errors.ts';
import { SECOND_MS } from '../model/limits.ts';
import { AUDIT_EXTRAS } from '../model/page.ts';
import type { CrawlResult } from '../model/result.ts';
import { wantsPublishing } from '../publish/publication.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { extrasFor } from '../sitemap/write/listed-extensions.ts';
import { checkOutput } from '../sitemap/write/output.ts';
import { checkWritable, realTarget } from '../sitemap/write/staging.ts';
import { withSiteLock, withStore } from '../store/site-state.ts';
import { SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import { hintAtFolder } from './crawl-notices.ts';
import { type CrawlRun, runStages } from './crawl-stages.ts';
import { recordEarlyFailure } from './early-failure.ts';
import { hintAtBareFolder, remarkOnFolder, settingsForSource } from './folder-site.ts';
import { planCrawl } from './plan.ts';
import { warnOfPublicFolders } from './private-folders.ts';

export const emptyResult = (site: string, warnings: string[] = []): CrawlResult => ({
  site,
  complete: false,
  listed: 0,
  added: 0,
  changed: 0,
  removed: 0,
  files: [],
  warnings,
  leftOut: [],
  patterns: [],
  alerts: [],
  seconds: 0,
});

/** Throws when an upload or a submission cannot work, most often for want of its secret. */
export async function checkPublishingOf(settings: CrawlSettings, context: Context): Promise<void> {
  if (wantsPublishing(settings)) await (await import('../publish/publish.ts')).checkPublishing(settings, context);
}

/** Throws for whatever is wrong that shows without a request. */
export async function checkAndPlan(url: string, settings: CrawlSettings, context: Context): Promise<CrawlPlan> {
  const isAudited = settings.audit !== undefined && !settings.dryRun;
  const extras = isAudited ? [...new Set([...(extrasFor(settings) ?? []), ...AUDIT_EXTRAS])] : extrasFor(settings);
  const plan = await planCrawl(url, settings, context, { extras });
  await checkPublishingOf(settings, context);
  return { ...plan, downloadsAll: isAudited };
}

async function requireOutput({ settings, folder, context }: CrawlRun): Promise<void> {
  try {
    checkOutput(settings);
    if (settings.datesFile !== undefined)
      checkWritable(dirname(realTarget(settings.datesFile)), '--dates-file', 'public');
  } catch (error) {
    if (error instanceof SitetrawlError && error.code === 'failed') await recordEarlyFailure(folder, error, context);
    throw error;
  }
}

/** Crawls one site and writes its sitemap. An error carries what was known by then as its `result`. */
export async function runCrawl(url: string, given: CrawlSettings, context: Context): Promise<CrawlResult> {
  const startedMs = performance.now();
  const reporter = createReporter(context);
  hintAtBareFolder(url, given, reporter);
  const plan = await checkAndPlan(url, given, context);
  const settings = settingsForSource(url, given);
  const result = emptyResult(settings.publicUrl ?? plan.seed.origin, reporter.warnings);
  const folder = siteFolderOf(plan.seed, given, context.env);
  const run: CrawlRun = { plan, settings, context, reporter, folder, result };
  try {
    if (!settings.dryRun) await requireOutput(run);
    hintAtFolder(plan.seed, settings, reporter);
    remarkOnFolder(plan, reporter);
    context.logger?.info({ site: result.site }, 'crawl started');
    const work = (): Promise<void> => {
      warnOfPublicFolders(settings, folder, reporter);
      return withStore(join(folder, SITEMAP_STATE), reporter, (store) => runStages(store, run), settings.dryRun);
    };
    await interruptible(context, () => withSiteLock(folder, work));
    context.logger?.info({ site: result.site, listed: result.listed }, 'crawl finished');
    return result;
  } catch (error) {
    if (error instanceof SitetrawlError) error.result = result;
    throw error;
  } finally {
    result.seconds = Math.round(performance.now() - startedMs) / SECOND_MS;
  }
}
