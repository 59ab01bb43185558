// Runs the sites of a config file: a bounded number at a time, and never two at once on one host.
import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import PQueue from 'p-queue';
import type { Context } from '../model/context.ts';
import { SitetrawlError, usageError } from '../model/errors.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { defaultStateFolder } from '../settings/state-folder.ts';
import { siteFolderOf } from '../store/state-files.ts';
import { parseSeed } from '../url/seed.ts';
import type { SiteRun } from './webhook.ts';

/** Does something to one site, such as checking its settings or running it. */
type SiteAction<Result> = (url: string, settings: CrawlSettings, context: Context) => Promise<Result>;

/** Queues a site's run, and resolves when the run has ended. */
type SiteRunner = (site: ConfiguredSite) => Promise<SiteRun>;

const isWholeSite = ({ settings }: ConfiguredSite): boolean => settings.include.length === 0;

/** Checks every site before the first request, and keeps the histories of sites that share an address apart. */
export async function prepareSites(
  sites: ConfiguredSite[],
  checkSite: SiteAction<unknown>,
  context: Context,
): Promise<ConfiguredSite[]> {
  const sitesByOut = new Map<string, ConfiguredSite>();
  const folderOf = ({ url, settings }: ConfiguredSite): string => siteFolderOf(parseSeed(url), settings, context.env);
  for (const site of sites) {
    await checkSite(site.url, site.settings, context).catch((error) => {
      throw error instanceof SitetrawlError ? usageError(`${site.place}: ${error.message}`) : error;
    });
    const out = resolve(site.settings.out);
    const earlier = sitesByOut.get(out);
    if (earlier)
      throw usageError(
        `${site.place} would overwrite the sitemap of ${earlier.url} in ${out}. Give each site its own out.`,
      );
    sitesByOut.set(out, site);
  }
  return sites.map((site) => {
    // The entry for the whole site keeps the default state folder. The order of entries may change, so it is not used.
    const sharingFolder = sites.filter((other) => other !== site && folderOf(other) === folderOf(site));
    if (sharingFolder.length === 0 || (isWholeSite(site) && !sharingFolder.some(isWholeSite))) return site;
    const name = createHash('sha1').update(resolve(site.settings.out)).digest('hex').slice(0, 8);
    return {
      ...site,
      settings: { ...site.settings, state: join(site.settings.state ?? defaultStateFolder(context.env), name) },
    };
  });
}

/** Says which site each message is about. */
function contextFor({ url }: ConfiguredSite, context: Context): Context {
  const { onNotice, onWarning } = context;
  return {
    ...context,
    onNotice: onNotice && ((message) => onNotice(`${parseSeed(url).host}: ${message}`)),
    onWarning: onWarning && ((message) => onWarning(`${parseSeed(url).host}: ${message}`)),
  };
}

/** Runs up to `parallel` sites at a time, and one at a time on each host. */
export function createSiteRunner(runSite: SiteAction<SiteRun>, parallel: number, context: Context): SiteRunner {
  const slots = new PQueue({ concurrency: parallel });
  const hosts = new Map<string, PQueue>();
  if (context.signal) setMaxListeners(0, context.signal);
  return (site) => {
    const hostname = parseSeed(site.url).hostname.replace(/^www\./, '');
    const host = hosts.get(hostname) ?? new PQueue({ concurrency: 1 });
    hosts.set(hostname, host);
    // A site queues for its host first, so that it takes up no slot while it waits.
    return host.add(() => slots.add(() => runSite(site.url, site.settings, contextFor(site, context))));
  };
}
