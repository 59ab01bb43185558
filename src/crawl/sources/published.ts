// Finds and fetches the sitemaps that a site publishes.

import type { Downloader } from '../../fetch/download.ts';
import { describeFailure } from '../../model/answers.ts';
import { fetchSitemaps, type PublishedFile } from '../../sitemap/read/published.ts';
import { normaliseUrl, withoutQuery } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import type { Crawl } from '../crawl-site.ts';

/** The site's own files are fetched from the crawled origin, however robots.txt or an index writes their address. */
const addressOn = (site: Site, url: URL): string => site.own(url) ?? normaliseUrl(url);

export interface SiteSitemap extends PublishedFile {
  /** robots.txt names it, or the index that it is a part of. */
  declared: boolean;
}

/**
 * The sitemaps that robots.txt names, or else /sitemap.xml, and the parts of each. A site whose seed is in a folder may
 * keep its own there too.
 */
export async function* publishedSitemapsOf(
  { site, robots, connection }: Pick<Crawl, 'site' | 'robots' | 'connection'>,
  seedPath: string,
  download: Downloader,
): AsyncGenerator<SiteSitemap> {
  const declared = robots.rules.sitemaps.length > 0;
  const fetchAll = (urls: string[]): AsyncGenerator<PublishedFile> =>
    fetchSitemaps(urls, download, (url) => addressOn(site, url));
  const inFolder = site.at(`${withoutQuery(seedPath).replace(/[^/]*$/, '')}sitemap.xml`);
  let triesFolder = inFolder !== site.at('/sitemap.xml');
  const usual = connection.client.sitemapUrls ?? [site.at('/sitemap.xml')];
  for await (const file of fetchAll(declared ? robots.rules.sitemaps : usual)) {
    if (file.url === inFolder) triesFolder = false;
    yield { ...file, declared };
  }
  if (!triesFolder) return;
  for await (const file of fetchAll([inFolder]))
    if (file.index !== undefined || file.download.kind === 'file') yield { ...file, declared: false };
}

/** A site whose seed is its root has no folder of its own, wherever the root redirects to. */
export const seedPathOf = ({ store, crawler }: Pick<Crawl, 'store' | 'crawler'>, seed: URL): string =>
  seed.pathname === '/' ? '/' : store.urls.pathOf(crawler.seedChain.at(-1) ?? 0);

/** Why a sitemap could not be fetched, or undefined when it was. */
export function downloadError({ download }: PublishedFile): string | undefined {
  if (download.kind === 'file') return undefined;
  return download.kind === 'endless-redirect' ? 'its redirects lead nowhere' : describeFailure(download);
}
