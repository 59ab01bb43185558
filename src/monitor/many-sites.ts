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

/** Queues a site's run, and resolves when the run has ended. */
type SiteRunner = (site: ConfiguredSite) => Promise<SiteRun>;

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
  return sites.map((site) => {
    // The entry for the whole site keeps the default state folder. The order of entries may change, so it is not used.
    const sharingFolder = sites.filter((other) => other !== site && folderOf(other) === folderOf(site));
    if (sharingFolder.length === 0 || (isWholeSite(site) && !sharingFolder.some(isWholeSite))) return site;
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
export function createSiteRunner(
  runSite: (site: ConfiguredSite, context: Context) => Promise<SiteRun>,
  parallel: number,
  context: Context,
): SiteRunner {
  const slots = new PQueue({ concurrency: parallel });
  const hosts = new Map<string, PQueue>();
  if (context.signal) setMaxListeners(0, context.signal);
  return (site) => {
    const hostname = withoutWww(seedOf(site.url, site.settings).hostname);
    const host = hosts.get(hostname) ?? new PQueue({ concurrency: 1 });
    hosts.set(hostname, host);
    // A site queues for its host first, so that it takes up no slot while it waits.
    return host.add(() => slots.add(() => runSite(site, contextFor(site, context))));
  };
}
