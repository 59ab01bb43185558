// `sitetrawl schedule`: runs each site of a config file at its scheduled times.
import type { Context } from '../model/context.ts';
import { createSiteRunner, prepareSites } from '../monitor/many-sites.ts';
import { runOnSchedule } from '../monitor/schedule.ts';
import type { SiteRun } from '../monitor/webhook.ts';
import type { Config } from '../settings/config.ts';
import { checkAndPlan } from './crawl.ts';
import { runSite } from './site-run.ts';

/** Calls `onFinished` as each run ends, and resolves once the signal has stopped the schedule. */
export async function runSchedule(
  config: Config,
  context: Context & { signal: AbortSignal },
  onFinished: (run: SiteRun) => void,
): Promise<void> {
  const sites = await prepareSites(config.sites, checkAndPlan, context);
  const queueRun = createSiteRunner(runSite, config.parallel, context);
  await runOnSchedule(sites, (site) => queueRun(site).then(onFinished), context);
}
