// `sitetrawl run`: runs each site of a config file once.
import type { Context } from '../model/context.ts';
import { createSiteRunner, prepareSites } from '../monitor/many-sites.ts';
import type { SiteRun } from '../monitor/webhook.ts';
import type { Config } from '../settings/config.ts';
import { checkAndPlan } from './crawl.ts';
import { runSite } from './site-run.ts';

/** Calls `onFinished` as each run ends, and gives the runs in the order of the config file. */
export async function runSites(
  config: Config,
  context: Context,
  onFinished: (run: SiteRun) => void,
): Promise<SiteRun[]> {
  const sites = await prepareSites(config.sites, checkAndPlan, context);
  const queueRun = createSiteRunner(runSite, config.parallel, context);
  return Promise.all(
    sites.map(async (site) => {
      const run = await queueRun(site);
      onFinished(run);
      return run;
    }),
  );
}
