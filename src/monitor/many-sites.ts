// Runs the sites of a config file: a bounded number at a time, and never two at once on one host.
import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import PQueue from 'p-queue';
import { checkAndPlan } from '../commands/crawl.ts';
import { runSite } from '../commands/site-run.ts';
import type { Context } from '../model/context.ts';
import { SitetrawlError, usageError } from '../model/errors.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { defaultStateFolder } from '../settings/state-folder.ts';
import { siteFolderOf } from '../store/site-state.ts';
import { parseSeed } from '../url/seed.ts';
import type { SiteRun } from './webhook.ts';

const isWholeSite = ({ settings }: ConfiguredSite): boolean => settings.include.length === 0;

/** Checks every site before the first request, and keeps the histories of sites that share an address apart. */
export async function prepareSites(sites: ConfiguredSite[], context: Context): Promise<ConfiguredSite[]> {
  const writers = new Map<string, ConfiguredSite>();
  const folderOf = ({ url, settings }: ConfiguredSite): string => siteFolderOf(parseSeed(url), settings, context.env);
  for (const site of sites) {
    await checkAndPlan(site.url, site.settings, context).catch((error) => {
      throw error instanceof SitetrawlError ? usageError(`${site.place}: ${error.message}`) : error;
    });
    const out = resolve(site.settings.out);
    const rival = writers.get(out);
    if (rival)
      throw usageError(
        `${site.place} would overwrite the sitemap of ${rival.url} in ${out}. Give each site its own out.`,
      );
    writers.set(out, site);
  }
  return sites.map((site) => {
    // The usual folder goes by what an entry covers, never by its place in the file, which may change.
    const rivals = sites.filter((other) => other !== site && folderOf(other) === folderOf(site));
    if (rivals.length === 0 || (isWholeSite(site) && !rivals.some(isWholeSite))) return site;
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

/** A function that runs a site when its turn comes. */
export function createSiteRunner(parallel: number, context: Context): (site: ConfiguredSite) => Promise<SiteRun> {
  const slots = new PQueue({ concurrency: parallel });
  const hosts = new Map<string, PQueue>();
  if (context.signal) setMaxListeners(0, context.signal);
  return (site) => {
    const hostname = parseSeed(site.url).hostname.replace(/^www\./, '');
    const host = hosts.get(hostname) ?? new PQueue({ concurrency: 1 });
    hosts.set(hostname, host);
    // The host's turn comes first, so that a site which waits for its host holds no slot.
    return host.add(() => slots.add(() => runSite(site.url, site.settings, contextFor(site, context))));
  };
}
