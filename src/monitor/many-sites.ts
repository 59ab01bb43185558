// Runs the sites of a config file: a bounded number at a time, and never two at once on one host.

import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import PQueue from 'p-queue';
import type { Context, Environment } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { SiteRun } from '../model/result.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { defaultStateFolder } from '../settings/state-folder.ts';
import { siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';
import { withoutWww } from '../url/site.ts';

const SAME_MOMENT_MS = 500;

const isWholeSite = ({ settings }: ConfiguredSite): boolean => settings.include.length === 0;

const OWN_FOLDERS = { out: 'sitemap', audit: 'audit', datesFile: 'dates' } as const;

/** Throws when two sites would write over each other's files. */
export function requireOwnFolders(sites: ConfiguredSite[]): void {
  for (const key of ['out', 'audit', 'datesFile'] as const) {
    const sitesByFolder = new Map<string, ConfiguredSite>();
    for (const site of sites) {
      const given = site.settings[key];
      if (given === undefined) continue;
      const folder = resolve(given);
      const earlier = sitesByFolder.get(folder);
      if (earlier)
        throw usageError(
          `${site.place} would overwrite the ${OWN_FOLDERS[key]} of ${earlier.name} in ${folder}. Give each site its own ${key}.`,
        );
      sitesByFolder.set(folder, site);
    }
  }
}

/** Keeps the histories of sites that share an address apart, by giving them state folders of their own. */
export function withOwnHistories(sites: ConfiguredSite[], env: Environment): ConfiguredSite[] {
  const folderOf = ({ url, settings }: ConfiguredSite): string => siteFolderOf(seedOf(url, settings), settings, env);
  const byFolder = new Map<string, { count: number; whole: number }>();
  const sharing = sites.map((site) => {
    const folder = folderOf(site);
    const group = byFolder.get(folder) ?? { count: 0, whole: 0 };
    byFolder.set(folder, group);
    group.count++;
    if (isWholeSite(site)) group.whole++;
    return { site, group };
  });
  return sharing.map(({ site, group }) => {
    // The entry for the whole site keeps the default state folder. The order of entries may change, so it is not used.
    if (group.count === 1 || (isWholeSite(site) && group.whole === 1)) return site;
    const name = createHash('sha1').update(resolve(site.settings.out)).digest('hex').slice(0, 8);
    return {
      ...site,
      settings: { ...site.settings, state: join(site.settings.state ?? defaultStateFolder(env), name) },
    };
  });
}

/** Says which site each message is about. */
function contextFor({ url, settings }: ConfiguredSite, context: Context): Context {
  const { onNotice, onWarning } = context;
  return {
    ...context,
    onNotice: onNotice && ((message) => onNotice(`${seedOf(url, settings).host}: ${message}`)),
    onWarning: onWarning && ((message) => onWarning(`${seedOf(url, settings).host}: ${message}`)),
  };
}

/** Runs up to `parallel` sites at a time, and one at a time on each host. */
export class SiteQueue {
  readonly #runSite: (site: ConfiguredSite, context: Context) => Promise<SiteRun>;
  readonly #context: Context;
  readonly #slots = new PQueue();
  readonly #hosts = new Map<string, PQueue>();
  readonly #waitsFor = new Map<ConfiguredSite, 'host' | 'slot'>();
  #parallel = 1;
  /** When one more slot was opened for the sites that are overdue. It closes once none waits. */
  #extraSlotFromMs: number | undefined;

  constructor(
    runSite: (site: ConfiguredSite, context: Context) => Promise<SiteRun>,
    parallel: number,
    context: Context,
  ) {
    this.#runSite = runSite;
    this.#context = context;
    this.parallel = parallel;
    if (context.signal) setMaxListeners(0, context.signal);
  }

  set parallel(count: number) {
    this.#parallel = count;
    this.#slots.concurrency = count + (this.#extraSlotFromMs === undefined ? 0 : 1);
  }

  /** Queues a site's run, and resolves when the run has ended. */
  run(site: ConfiguredSite): Promise<SiteRun> {
    const hostname = withoutWww(seedOf(site.url, site.settings).hostname);
    const host = this.#hosts.get(hostname) ?? new PQueue({ concurrency: 1 });
    this.#hosts.set(hostname, host);
    const start = (): Promise<SiteRun> => {
      this.#waitsFor.delete(site);
      if (this.#waitsFor.size === 0) this.#setExtraSlot(undefined);
      return this.#runSite(site, contextFor(site, this.#context));
    };
    // A site queues for its host first, so that it takes up no slot while it waits.
    this.#waitsFor.set(site, 'host');
    return host.add(() => {
      this.#waitsFor.set(site, 'slot');
      return this.#slots.add(start);
    });
  }

  isWaiting(site: ConfiguredSite): boolean {
    return this.#waitsFor.has(site);
  }

  /** Opens one more slot for a site that waits for one. Gives false when that is no help, or has been none. */
  makeRoomFor(site: ConfiguredSite): boolean {
    if (this.#waitsFor.get(site) !== 'slot') return false;
    // Sites with one schedule all become overdue at the same moment.
    if (this.#extraSlotFromMs !== undefined) return performance.now() - this.#extraSlotFromMs < SAME_MOMENT_MS;
    this.#setExtraSlot(performance.now());
    return true;
  }

  #setExtraSlot(fromMs: number | undefined): void {
    if (fromMs === this.#extraSlotFromMs) return;
    this.#extraSlotFromMs = fromMs;
    this.parallel = this.#parallel;
  }
}
