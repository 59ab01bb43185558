// Visits the HTML files of a built site that no link has led to.
import { escapePath, pathsOf } from '../../fetch/folder/static-routes.ts';
import { MAX_URL_LENGTH } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Crawl } from '../crawl-site.ts';
import type { BuiltSite } from './built-site.ts';

export async function crawlUnlinkedFiles(crawl: Crawl, folder: BuiltSite, seed: URL): Promise<void> {
  const { site, store, crawler } = crawl;
  const mountUrl = site.origin + seed.pathname.slice(0, -1);
  const urlOf = (path: string): PageUrl | undefined => site.parse(mountUrl + escapePath(path));
  const isReached = (path: string): boolean => {
    const url = urlOf(path);
    return url !== undefined && crawler.graph.isReached(store.urls.find(site.pathOf(url)) ?? 0);
  };
  for (const [file, path] of folder.pages) {
    if (isReached(path) || pathsOf(folder, file).some(isReached)) continue;
    const url = urlOf(path);
    if (url && url.length <= MAX_URL_LENGTH) crawler.addUnlinked(url);
  }
  await crawler.drain();
}
