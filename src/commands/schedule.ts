// `sitetrawl schedule`: runs each site of a config file at its scheduled times.
import { type Context, createReporter } from '../model/context.ts';
import { SitetrawlError } from '../model/errors.ts';
import type { SiteRun } from '../model/result.ts';
import { SiteQueue } from '../monitor/many-sites.ts';
import { requireSchedules, Timetable } from '../monitor/schedule.ts';
import type { Config, ConfiguredSite } from '../settings/config.ts';
import { checkSites } from './check-sites.ts';
import { createOverviewKeeper } from './overview.ts';
import { postFailure, runConfiguredSite } from './site-run.ts';

const ADVICE = 'Raise parallel, or give the slow sites a maxTime.';

export class Scheduler {
  readonly #context: Context & { signal: AbortSignal };
  readonly #queue: SiteQueue;
  readonly #timetable: Timetable;
  /** The sites whose present wait has been posted. */
  readonly #overdue = new Set<ConfiguredSite>();
  #updateOverview = async (): Promise<void> => {};

  /** Calls `onFinished` as each run ends. */
  constructor(context: Context & { signal: AbortSignal }, onFinished: (run: SiteRun) => void) {
    this.#context = context;
    this.#queue = new SiteQueue(runConfiguredSite, 1, context);
    const run = async (site: ConfiguredSite): Promise<void> => {
      onFinished(await this.#queue.run(site));
      this.#overdue.delete(site);
      await this.#updateOverview();
    };
    this.#timetable = new Timetable(
      { run, onMissed: (site, isNextTime) => this.#noteMissed(site, isNextTime) },
      context,
    );
  }

  /** Puts a config file in force. Runs that are going end as they began, and a file with a mistake changes nothing. */
  async load(config: Config): Promise<void> {
    requireSchedules(config.sites);
    const sites = await checkSites(config.sites, this.#context);
    for (const { name, setupError } of sites)
      if (setupError)
        createReporter(this.#context).warn(`${name} will fail at each of its times. ${setupError.message}`);
    this.#queue.parallel = config.parallel;
    this.#updateOverview = createOverviewKeeper(config.overview, sites, this.#context);
    await this.#updateOverview();
    this.#timetable.set(sites);
  }

  untilStopped(): Promise<void> {
    return this.#timetable.untilStopped();
  }

  /** A run that has not even begun is let in past the limit. If that does not help, the owner hears of it. */
  async #noteMissed(site: ConfiguredSite, isNextTime: boolean): Promise<void> {
    const { name, url, settings } = site;
    const reporter = createReporter(this.#context);
    if (!this.#queue.isWaiting(site)) {
      if (isNextTime) reporter.notice(`${name}: the last run is still going, so this one is skipped.`);
      return;
    }
    if (this.#queue.makeRoomFor(site)) {
      reporter.warn(
        `${name} is overdue, as slower sites hold every place. One more site at a time is let in. ${ADVICE}`,
      );
      return;
    }
    if (this.#overdue.has(site)) return;
    this.#overdue.add(site);
    const message = `The run is overdue, as it still waits for slower sites. ${ADVICE}`;
    reporter.warn(`${name}: ${message}`);
    await postFailure(url, new SitetrawlError('locked', message), settings, this.#context);
  }
}
