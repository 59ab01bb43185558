import { once } from 'node:events';
import { resolve } from 'node:path';
import { Cron } from 'croner';
import type { Context } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { OVERDUE_AFTER_MS } from './attention.ts';

export function requireSchedules(sites: ConfiguredSite[]): void {
  const unscheduled = sites.find(({ schedule }) => schedule === undefined);
  if (unscheduled)
    throw usageError(
      `${unscheduled.place} has no schedule. Add one there or in defaults, such as schedule: "0 3 * * *".`,
    );
}

export interface TimetableHooks {
  run(site: ConfiguredSite): Promise<void>;
  /** Called when a site's time comes, or 3 hours have passed since it came, and its last run has not ended. */
  onMissed(site: ConfiguredSite, isNextTime: boolean): Promise<void>;
}

/** Runs each site on its cron expression until the signal stops it. */
export class Timetable {
  readonly #hooks: TimetableHooks;
  readonly #context: Context & { signal: AbortSignal };
  /** By output folder, which is a site's own and outlasts a reload. */
  readonly #running = new Map<string, { site: ConfiguredSite; ended: Promise<void> }>();
  #jobs: Cron[] = [];

  constructor(hooks: TimetableHooks, context: Context & { signal: AbortSignal }) {
    this.#hooks = hooks;
    this.#context = context;
  }

  /** Replaces the sites. */
  set(sites: ConfiguredSite[]): void {
    for (const job of this.#jobs) job.stop();
    if (this.#context.signal.aborted) return;
    this.#jobs = sites.map((site) => {
      const job = new Cron(site.schedule ?? '', { timezone: site.timezone }, () => this.#start(site));
      this.#context.onNotice?.(`${site.name}: the next run is at ${job.nextRun()?.toISOString().replace('.000', '')}.`);
      return job;
    });
  }

  async untilStopped(): Promise<void> {
    const { signal } = this.#context;
    if (!signal.aborted) await once(signal, 'abort');
    this.set([]);
    await Promise.all(Array.from(this.#running.values(), ({ ended }) => ended));
  }

  #start(site: ConfiguredSite): void {
    const key = resolve(site.settings.out);
    const last = this.#running.get(key);
    if (last) {
      void this.#hooks.onMissed(last.site, true);
      return;
    }
    const timer = setTimeout(() => this.#hooks.onMissed(site, false), OVERDUE_AFTER_MS);
    const ended = this.#hooks.run(site).finally(() => {
      clearTimeout(timer);
      this.#running.delete(key);
    });
    this.#running.set(key, { site, ended });
  }
}
