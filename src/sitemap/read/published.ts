import type { Download, Downloader } from '../../fetch/download.ts';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { type SitemapEvent, scanSitemap } from './scan.ts';

/** One sitemap file of a site, fetched or not. */
export interface PublishedFile {
  url: string;
  /** The index that names it. */
  index?: string;
  download: Download;
  /** Must be read to its end before the next file is asked for: that is how an index's parts are found. */
  events: AsyncIterable<SitemapEvent[]>;
}

/** The protocol allows no index in an index. One more level is read, since sites do it anyway. */
const MAX_NESTING = 2;
export const MAX_SITEMAP_FILES = 5000;

/** Fetches `urls` and the parts that their indexes name, each once and one at a time. */
export async function* fetchSitemaps(
  urls: string[],
  download: Downloader,
  respell = (url: URL): string => normaliseUrl(url),
): AsyncGenerator<PublishedFile> {
  const files = new Map<string, { index?: string; level: number }>(
    urls.map((url) => [respell(new URL(url)), { level: 0 }]),
  );

  /** Whether `partUrl` is the file at `url`, or one of the indexes that led to it. */
  const leadsTo = (partUrl: string, url: string | undefined): boolean =>
    url !== undefined && (partUrl === url || leadsTo(partUrl, files.get(url)?.index));

  async function* eventsOf(url: string, finalUrl: string, level: number, body: Buffer): AsyncGenerator<SitemapEvent[]> {
    for await (const events of scanSitemap([body])) {
      const unread: SitemapEvent[] = [];
      for (const event of events) {
        const part = event.kind === 'sitemap' && event.loc !== '' ? parseHttpUrl(event.loc, finalUrl) : undefined;
        if (!part || event.kind !== 'sitemap') continue;
        const partUrl = respell(part);
        if (partUrl === finalUrl || leadsTo(partUrl, url)) {
          unread.push({ kind: 'problem', line: event.line, code: 'index-loop', detail: partUrl });
        } else if (files.has(partUrl)) continue;
        else if (level < MAX_NESTING && files.size < MAX_SITEMAP_FILES)
          files.set(partUrl, { index: url, level: level + 1 });
        else unread.push({ kind: 'problem', line: event.line, code: 'part-not-read', detail: partUrl });
      }
      yield unread.length === 0 ? events : [...events, ...unread];
    }
  }

  // A Map's iterator also visits what is added on the way.
  for (const [url, { index, level }] of files) {
    const result = await download(url, MAX_SITEMAP_BYTES + 1);
    const events =
      result.kind === 'file' ? eventsOf(url, result.url, level, result.reply.body) : (async function* () {})();
    yield { url, index, download: result, events };
  }
}
