import { once } from 'node:events';
import { Cron } from 'croner';
import type { Context } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { createSiteRunner } from './many-sites.ts';
import type { SiteRun } from './webhook.ts';

/** Runs each site on its cron expression until the signal stops it. A time that comes while the site still runs is skipped. */
export async function runSchedule(
  sites: ConfiguredSite[],
  parallel: number,
  context: Context & { signal: AbortSignal },
  onOutcome: (outcome: SiteRun) => void,
): Promise<void> {
  const unscheduled = sites.find(({ schedule }) => schedule === undefined);
  if (unscheduled)
    throw usageError(
      `${unscheduled.place} has no schedule. Add one there or in defaults, such as schedule: "0 3 * * *".`,
    );
  const runInTurn = createSiteRunner(parallel, context);
  const running = new Map<ConfiguredSite, Promise<unknown>>();

  const jobs = sites.map((site) => {
    const job = new Cron(site.schedule ?? '', { timezone: site.timezone }, () => {
      if (running.has(site)) context.onNotice?.(`${site.name}: the last run is still going, so this one is skipped.`);
      else
        running.set(
          site,
          runInTurn(site)
            .then(onOutcome)
            .finally(() => running.delete(site)),
        );
    });
    context.onNotice?.(`${site.name}: the next run is at ${job.nextRun()?.toISOString().replace('.000', '')}.`);
    return job;
  });

  if (!context.signal.aborted) await once(context.signal, 'abort');
  for (const job of jobs) job.stop();
  await Promise.all(running.values());
}
