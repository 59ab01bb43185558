import { describeFailure, missingStatusOf } from '../model/answers.ts';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { PageUrl } from '../model/page.ts';
import { formatCount } from '../model/text.ts';
import type { SitemapProblem } from '../sitemap/read/events.ts';
import { fetchSitemaps, MAX_SITEMAP_FILES, type PublishedFile } from '../sitemap/read/published.ts';
import { toSitemapDate } from '../text/dates.ts';
import { normaliseUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import type { SiteFacts } from '../verdict/context.ts';
import type { Crawl } from './crawl-site.ts';

/** The site's own files are fetched from the crawled origin, however robots.txt or an index writes their address. */
const addressOn = (site: Site, url: URL): string => site.own(url) ?? normaliseUrl(url);

/** The sitemaps that robots.txt names, or else /sitemap.xml, and the parts of each. */
export function publishedSitemapsOf({
  site,
  robots,
  connection,
}: Pick<Crawl, 'site' | 'robots' | 'connection'>): AsyncGenerator<PublishedFile> {
  const urls =
    robots.rules.sitemaps.length > 0
      ? robots.rules.sitemaps
      : (connection.client.sitemapUrls ?? [`${site.origin}/sitemap.xml`]);
  return fetchSitemaps(urls, connection.download, (url) => addressOn(site, url));
}

/** Why a sitemap could not be fetched, or undefined when it was. */
export function downloadError({ download }: PublishedFile): string | undefined {
  if (download.kind === 'file') return undefined;
  return download.kind === 'endless-redirect' ? 'its redirects lead nowhere' : describeFailure(download);
}

function describeProblem({ code, line, detail, fatal }: SitemapProblem): string | undefined {
  if (code === 'part-not-read')
    return `its part ${detail} lies past the limit of ${formatCount(MAX_SITEMAP_FILES)} sitemaps, or of two indexes in one another`;
  return fatal || code === 'malformed-xml' ? `it is not a whole sitemap (${code}, line ${line})` : undefined;
}

/** Passes on each of a sitemap's entries that is on the site, and notes its date. Gives why it was not read whole. */
async function readEntries(
  file: PublishedFile,
  { site, store }: Pick<Crawl, 'site' | 'store'>,
  idFor: (url: PageUrl) => number | undefined,
): Promise<string | undefined> {
  let error = downloadError(file);
  for await (const events of file.events) {
    for (const event of events) {
      if (event.kind === 'problem') error = describeProblem(event) ?? error;
      if (event.kind !== 'page') continue;
      const url = site.parse(event.loc);
      const id = url && url.length <= MAX_URL_LENGTH ? idFor(url) : undefined;
      const inSitemap = toSitemapDate(event.lastmod);
      if (id) store.facts.addClaims(id, { inSitemap, isPublished: true });
    }
  }
  return error;
}

/** `--from-sitemap`: visits the published URLs that no link has led to. Gives the sitemaps that it could not read whole. */
export async function crawlFromSitemaps(crawl: Crawl): Promise<SiteFacts['sourceIssues']> {
  const { crawler, connection } = crawl;
  const issues: SiteFacts['sourceIssues'] = [];
  for await (const file of publishedSitemapsOf(crawl)) {
    connection.signal.throwIfAborted();
    const error = await readEntries(file, crawl, (url) => crawler.addUnlinked(url));
    // A site that has no sitemap yet hides nothing in one.
    const isMissing =
      !file.index && file.download.kind === 'http-error' && missingStatusOf(file.download) !== undefined;
    if (error) issues.push({ kind: isMissing ? 'missing-sitemap' : 'source-sitemap', url: file.url, evidence: error });
  }
  await crawler.drain();
  return issues;
}

/** Takes the dates from the site's own sitemaps, for the URLs that the crawl has reached already. */
export async function readSitemapDates(crawl: Crawl): Promise<void> {
  const { site, store } = crawl;
  for await (const file of publishedSitemapsOf(crawl))
    await readEntries(file, crawl, (url) => store.urls.find(site.pathOf(url)));
}
