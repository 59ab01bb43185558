import type { Context } from '../model/context.ts';
import { asSitetrawlError, EXIT, exitCodeOf } from '../model/exit-codes.ts';
import { callWebhook, type SiteRun } from '../monitor/webhook.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { hideCredentials } from '../url/seed.ts';
import { emptyResult, runCrawl } from './crawl.ts';

async function attempt(url: string, settings: CrawlSettings, context: Context): Promise<SiteRun> {
  try {
    const result = await runCrawl(url, settings, context);
    return { result, exitCode: result.publishing?.some(({ ok }) => !ok) ? EXIT.unpublished : EXIT.done };
  } catch (thrown) {
    context.logger?.debug({ stack: (thrown as Error | undefined)?.stack }, 'the run failed');
    const error = asSitetrawlError(thrown);
    return { result: error.result ?? emptyResult(hideCredentials(url)), error, exitCode: exitCodeOf(error) };
  }
}

/** One site's whole run, the webhook included. A failure is part of the outcome, and is not thrown. */
export async function runSite(url: string, settings: CrawlSettings, context: Context): Promise<SiteRun> {
  const outcome = await attempt(url, settings, context);
  if (outcome.error?.code === 'interrupted' || outcome.error?.code === 'usage') return outcome;
  // The call rejects only when the run is stopped, and by now its work is done.
  const warning = await callWebhook(outcome, settings, context).catch(() => undefined);
  if (warning) {
    outcome.result.warnings.push(warning);
    context.logger?.warn({}, warning);
    context.onWarning?.(warning);
  }
  return outcome;
}
