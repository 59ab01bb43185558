// The sitemaps that a site publishes on the web.
import type { Download, Downloader } from '../../fetch/download.ts';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import type { SitemapEvent } from './events.ts';
import { type FileSource, type OpenedFile, walkSitemaps } from './walk.ts';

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
  normalise = (url: URL): string => normaliseUrl(url),
): AsyncGenerator<PublishedFile> {
  const web: FileSource<OpenedFile & { download: Download }> = {
    async open(url) {
      const result = await download(url, MAX_SITEMAP_BYTES + 1);
      if (result.kind !== 'file') return { download: result };
      return { download: result, bytes: [result.reply.body], finalName: result.url };
    },
    locate(loc, indexUrl) {
      const part = loc === '' ? undefined : parseHttpUrl(loc, indexUrl);
      return part && normalise(part);
    },
  };
  const names = urls.map((url) => normalise(new URL(url)));
  const limits = { maxBytes: MAX_SITEMAP_BYTES, maxNesting: MAX_NESTING, maxFiles: MAX_SITEMAP_FILES };
  for await (const { name, index, opened, events } of walkSitemaps(names, web, limits)) {
    yield { url: name, index, download: opened.download, events };
  }
}
