// `sitetrawl schedule`: runs each site of a config file at its scheduled times.
import { type Context, createReporter } from '../model/context.ts';
import type { SiteRun } from '../model/result.ts';
import { createSiteRunner } from '../monitor/many-sites.ts';
import { requireSchedules, runOnSchedule } from '../monitor/schedule.ts';
import type { Config, ConfiguredSite } from '../settings/config.ts';
import { checkSites } from './check-sites.ts';
import { createOverviewKeeper } from './overview.ts';
import { runConfiguredSite } from './site-run.ts';

/** Calls `onFinished` as each run ends, and resolves once the signal has stopped the schedule. */
export async function runSchedule(
  config: Config,
  context: Context & { signal: AbortSignal },
  onFinished: (run: SiteRun) => void,
): Promise<void> {
  requireSchedules(config.sites);
  const sites = await checkSites(config.sites, context);
  for (const { name, setupError } of sites)
    if (setupError) createReporter(context).warn(`${name} will fail at each of its times. ${setupError.message}`);

  const queueRun = createSiteRunner(runConfiguredSite, config.parallel, context);
  const updateOverview = createOverviewKeeper(config.overview, sites, context);
  const runAndReport = async (site: ConfiguredSite): Promise<void> => {
    onFinished(await queueRun(site));
    await updateOverview();
  };
  await updateOverview();
  await runOnSchedule(sites, runAndReport, context);
}
