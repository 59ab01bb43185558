// `sitetrawl run`: runs each site of a config file once.

import type { Context } from '../model/context.ts';
import type { SiteRun } from '../model/result.ts';
import { SiteQueue } from '../monitor/many-sites.ts';
import type { Config } from '../settings/config.ts';
import { checkSites } from './check-sites.ts';
import { createOverviewKeeper } from './overview.ts';
import { runConfiguredSite } from './site-run.ts';

/** Calls `onFinished` as each run ends, and gives the runs in the order of the config file. */
export async function runSites(
  config: Config,
  context: Context,
  onFinished: (run: SiteRun) => void,
): Promise<SiteRun[]> {
  const sites = await checkSites(config.sites, context);
  const queue = new SiteQueue(runConfiguredSite, config.parallel, context);
  const runs = await Promise.all(
    sites.map(async (site) => {
      const run = await queue.run(site);
      onFinished(run);
      return run;
    }),
  );
  await createOverviewKeeper(config.overview, sites, context)();
  return runs;
}
