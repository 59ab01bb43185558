import { join } from 'node:path';
import type { Context } from '../model/context.ts';
import type { SitetrawlError } from '../model/errors.ts';
import { asSitetrawlError, EXIT, exitCodeOf } from '../model/exit-codes.ts';
import type { SiteRun } from '../model/result.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';
import { hideCredentials } from '../url/seed.ts';
import { folderErrorOf } from './check-sites.ts';
import { emptyResult, runCrawl } from './crawl.ts';
import { recordEarlyFailure } from './early-failure.ts';

const failedRun = (url: string, error: SitetrawlError): SiteRun => ({
  result: error.result ?? emptyResult(hideCredentials(url)),
  error,
  exitCode: exitCodeOf(error),
});

async function attempt(url: string, settings: CrawlSettings, context: Context): Promise<SiteRun> {
  try {
    const result = await runCrawl(url, settings, context);
    return { result, exitCode: result.publishing?.some(({ ok }) => !ok) ? EXIT.unpublished : EXIT.done };
  } catch (thrown) {
    context.logger?.debug({ stack: (thrown as Error | undefined)?.stack }, 'the run failed');
    return failedRun(url, asSitetrawlError(thrown));
  }
}

function stateFileOf(url: string, settings: CrawlSettings, { env }: Context): string | undefined {
  try {
    return join(siteFolderOf(seedOf(url, settings), settings, env), SITEMAP_STATE);
  } catch {
    // The address is what the run failed on.
    return undefined;
  }
}

async function tellWebhook(run: SiteRun, url: string, settings: CrawlSettings, context: Context): Promise<void> {
  const { webhook } = settings;
  if (webhook === undefined || settings.dryRun) return;
  const { notify } = await import('../monitor/notify.ts');
  const stateFile = stateFileOf(url, settings, context);
  // The call rejects only when the run is stopped, and by now its work is done.
  const warning = await notify(run, stateFile, { ...settings, webhook }, context).catch(() => undefined);
  if (!warning) return;
  run.result.warnings.push(warning);
  context.logger?.warn({}, warning);
  context.onWarning?.(warning);
}

/** One site's whole run, the webhook included. A failure is part of the outcome, and is not thrown. */
export async function runSite(url: string, settings: CrawlSettings, context: Context): Promise<SiteRun> {
  const run = await attempt(url, settings, context);
  if (run.error?.code !== 'interrupted') await tellWebhook(run, url, settings, context);
  return run;
}

/** Posts a failure that kept a site's run from starting. */
export const postFailure = (
  url: string,
  error: SitetrawlError,
  settings: CrawlSettings,
  context: Context,
): Promise<void> => tellWebhook(failedRun(url, error), url, settings, context);

/** Runs an entry of a config file. One that lacks a secret, its folder or its browser fails without a request, and that is recorded and posted. */
export async function runConfiguredSite(site: ConfiguredSite, context: Context): Promise<SiteRun> {
  const { url, settings } = site;
  const error = site.setupError ?? folderErrorOf(site);
  const run = error ? failedRun(url, error) : await attempt(url, settings, context);
  // An error that has a result came from a run that had begun, and that has recorded it.
  if (run.error && !run.error.result && !settings.dryRun)
    await recordEarlyFailure(siteFolderOf(seedOf(url, settings), settings, context.env), run.error, context);
  if (run.error?.code !== 'interrupted') await tellWebhook(run, url, settings, context);
  return run;
}
