import { MAX_URL_LENGTH } from '../model/limits.ts';
import { describeFault } from '../model/page.ts';
import type { Reporter } from '../model/result.ts';
import { fetchSitemaps, type PublishedFile } from '../sitemap/read/published.ts';
import { normaliseUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import type { Crawl } from './crawl-site.ts';

/** The site's own files are fetched from the crawled origin, however robots.txt or an index spells them. */
const addressOn = (site: Site, url: URL): string => site.own(url) ?? normaliseUrl(url);

/** The sitemaps that robots.txt names, or else /sitemap.xml, and the parts of each. */
export function publishedSitemapsOf({
  site,
  robots,
  connection,
}: Pick<Crawl, 'site' | 'robots' | 'connection'>): AsyncGenerator<PublishedFile> {
  const urls = robots.rules.sitemaps.length > 0 ? robots.rules.sitemaps : [`${site.origin}/sitemap.xml`];
  return fetchSitemaps(urls, connection.download, (url) => addressOn(site, url));
}

/** Why a sitemap could not be fetched, or undefined when it was. */
export function downloadFault({ download }: PublishedFile): string | undefined {
  if (download.kind === 'file') return undefined;
  return download.kind === 'endless-redirect' ? 'its redirects lead nowhere' : describeFault(download);
}

/** `--from-sitemap`: visits the published URLs that no link has led to. */
export async function crawlFromSitemaps(crawl: Crawl, reporter: Reporter): Promise<void> {
  for await (const file of publishedSitemapsOf(crawl)) {
    crawl.connection.signal.throwIfAborted();
    let fault = downloadFault(file);
    for await (const events of file.events) {
      for (const event of events) {
        if (event.kind === 'problem' && event.fatal)
          fault = `it is not a whole sitemap (${event.code}, line ${event.line})`;
        const url = event.kind === 'page' ? crawl.site.parse(event.loc) : undefined;
        if (url && url.length <= MAX_URL_LENGTH) crawl.crawler.addUnlinked(url);
      }
    }
    if (fault) reporter.warn(`--from-sitemap could not read ${file.url}: ${fault}.`);
  }
  await crawl.crawler.drain();
}
