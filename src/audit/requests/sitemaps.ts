// Reads and checks the site's published sitemaps, and queues their URLs.

import type { Crawl } from '../../crawl/crawl-site.ts';
import { downloadError, publishedSitemapsOf } from '../../crawl/sitemap-seeds.ts';
import { missingStatusOf } from '../../model/answers.ts';
import { MAX_URL_LENGTH } from '../../model/limits.ts';
import { shorten } from '../../model/text.ts';
import type { SitemapItem } from '../../sitemap/read/events.ts';
import { fetchSitemaps, type PublishedFile } from '../../sitemap/read/published.ts';
import { SitemapChecker } from '../../sitemap/validate/checker.ts';
import type { AuditTables } from '../../store/audit-tables.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { normaliseUrl, parseHttpUrl, withoutQuery } from '../../url/normalise.ts';
import type { SitemapFile } from '../rule.ts';

function errorOf(file: PublishedFile): SitemapFile['error'] {
  const message = downloadError(file);
  if (message === undefined || file.download.kind === 'file') return undefined;
  return {
    message,
    isMissing: file.download.kind === 'endless-redirect' || missingStatusOf(file.download) !== undefined,
  };
}

const folderOf = (path: string): string => withoutQuery(path).replace(/[^/]*$/, '');

/** The sitemaps that robots.txt names, or else /sitemap.xml. A site in a folder may keep its own there. */
async function* sitemapsOf(
  crawl: Crawl,
  folder: string,
  known: SitemapFile[],
): AsyncGenerator<PublishedFile & { declared: boolean }> {
  const { site, robots, connection } = crawl;
  for await (const file of publishedSitemapsOf(crawl)) yield { ...file, declared: robots.rules.sitemaps.length > 0 };
  const guess = site.at(`${folder}sitemap.xml`);
  if (folder === '/' || known.some(({ url }) => url === site.publicUrlOf(guess))) return;
  for await (const file of fetchSitemaps([guess], connection.download, (url) => site.own(url) ?? normaliseUrl(url)))
    if (file.index !== undefined || file.download.kind === 'file') yield { ...file, declared: false };
}

export async function readPublishedSitemaps(
  crawl: Crawl,
  tables: AuditTables,
  seedPath: string,
): Promise<SitemapFile[]> {
  const { site, crawler, connection } = crawl;
  const publicNameOf = (url: string): string => {
    const own = site.parse(url);
    return own ? site.publicUrlOf(own) : url;
  };
  const files: SitemapFile[] = [];

  for await (const published of sitemapsOf(crawl, folderOf(seedPath), files)) {
    connection.signal.throwIfAborted();
    const url = publicNameOf(published.url);
    const index = published.index && publicNameOf(published.index);
    const file: SitemapFile = {
      url,
      index,
      declared: published.declared,
      error: errorOf(published),
      problems: [],
      readWhole: false,
      foreign: { count: 0 },
      otherOrigin: { count: 0 },
    };

    const addEntry = ({ loc, lastmod, node }: SitemapItem): void => {
      const parsed = parseHttpUrl(loc);
      const own = parsed && site.own(parsed);
      // robots.txt may name the sitemap of a sister site, which rightly lists that site's URLs.
      if (!own && !site.parse(url) && parsed?.origin === new URL(url).origin) return;
      const stray = parsed && (own ? !site.isExactOrigin(parsed) && file.otherOrigin : file.foreign);
      if (stray) Object.assign(stray, { count: stray.count + 1, example: stray.example ?? shorten(loc) });
      if (!own || own.length > MAX_URL_LENGTH) return;
      const hasAlternates = node?.children.some(({ attributes }) => attributes.hreflang !== undefined) ?? false;
      tables.addPublishedEntry(crawler.addUnlinked(own), {
        file: files.length,
        lastmod: toSitemapDate(lastmod),
        hasAlternates,
      });
    };

    // Which site the entries belong to is judged here, where the site is known, and not by the file's address.
    const checker = new SitemapChecker({ url, scopeLifted: true, isIndexPart: index !== undefined });
    for await (const events of published.events) {
      checker.take(events);
      for (const event of events) if (event.kind === 'page') addEntry(event);
    }
    if (!file.error) {
      const { problems, readWhole } = checker.finish();
      Object.assign(file, { problems, readWhole });
    }
    files.push(file);
  }
  return files;
}
