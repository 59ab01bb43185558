// Visits the HTML files of a built site that no link has led to.
import type { SiteFolder } from '../fetch/folder/site-folder.ts';
import { pathsOf } from '../fetch/folder/static-routes.ts';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { PageUrl } from '../model/page.ts';
import type { Crawl } from './crawl-site.ts';

const HTML_FILE = /\.x?html?$/i;

/** Files that are there for the host or for a tool. One that a page links to is judged like any other page. */
const NOT_PAGES = [
  // Error pages, and the fallbacks of single-page apps. A language or a version may have its own 404.html.
  /^\/(?:[45]\d\d|[45]0x|200|error|_error|_?not-found|__spa-fallback)(?:\/index)?\.html$/,
  /\/404\.html$/,
  /^\/[a-z]{2}(?:-[a-z]{2,4})?\/404\/index\.html$/i,
  // Proofs of ownership for search engines and Pinterest.
  /^\/(?:google|yandex_)[0-9a-f]{16}\.html$/,
  /^\/(?:baidu_verify_[\w-]+|naver[0-9a-f]{32}|pinterest-[0-9a-f]{5})\.html$/,
  // What sitetrawl itself writes, when --out is the folder.
  /^\/(?:sitemap|audit)\.html$/,
  /\/(?:\.|node_modules\/)/,
];

/** A file's name may hold the characters that would end a URL's path, or that a URL parser drops or changes. */
const escapePath = (path: string): string => path.replace(/[%?#\\\s]/g, encodeURIComponent);

export async function crawlUnlinkedFiles(crawl: Crawl, folder: SiteFolder, seed: URL): Promise<void> {
  const { site, store, crawler } = crawl;
  const mountUrl = site.origin + seed.pathname.slice(0, -1);
  const urlOf = (path: string): PageUrl | undefined => site.parse(mountUrl + escapePath(path));
  const isReached = (path: string): boolean => {
    const url = urlOf(path);
    return url !== undefined && crawler.graph.isReached(store.urls.find(site.pathOf(url)) ?? 0);
  };
  for (const file of folder.files) {
    if (!HTML_FILE.test(file)) continue;
    const paths = pathsOf(folder, file);
    if (paths.some(isReached) || NOT_PAGES.some((pattern) => pattern.test(file))) continue;
    const url = paths[0] && urlOf(paths[0]);
    if (url && url.length <= MAX_URL_LENGTH) crawler.addUnlinked(url);
  }
  await crawler.drain();
}
