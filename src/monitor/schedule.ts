import { once } from 'node:events';
import { Cron } from 'croner';
import type { Context } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { ConfiguredSite } from '../settings/config.ts';

export function requireSchedules(sites: ConfiguredSite[]): void {
  const unscheduled = sites.find(({ schedule }) => schedule === undefined);
  if (unscheduled)
    throw usageError(
      `${unscheduled.place} has no schedule. Add one there or in defaults, such as schedule: "0 3 * * *".`,
    );
}

/** Runs each site on its cron expression until the signal stops it. A time that comes while the site still runs is skipped. */
export async function runOnSchedule(
  sites: ConfiguredSite[],
  runSite: (site: ConfiguredSite) => Promise<unknown>,
  context: Context & { signal: AbortSignal },
): Promise<void> {
  const running = new Map<ConfiguredSite, Promise<unknown>>();

  const jobs = sites.map((site) => {
    const job = new Cron(site.schedule ?? '', { timezone: site.timezone }, () => {
      if (running.has(site)) context.onNotice?.(`${site.name}: the last run is still going, so this one is skipped.`);
      else
        running.set(
          site,
          runSite(site).finally(() => running.delete(site)),
        );
    });
    context.onNotice?.(`${site.name}: the next run is at ${job.nextRun()?.toISOString().replace('.000', '')}.`);
    return job;
  });

  if (!context.signal.aborted) await once(context.signal, 'abort');
  for (const job of jobs) job.stop();
  await Promise.all(running.values());
}
