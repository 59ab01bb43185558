import { randomBytes } from 'node:crypto';
import { isUnchecked } from '../model/answers.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { MissingPage } from '../verdict/context.ts';
import type { Crawl } from './crawl-site.ts';

/** Some servers never answer an unknown URL. The run is not kept waiting for that. */
const MAX_WAIT_MS = 5000;

/** The path of a page that cannot exist, in `folder`. */
export const impossiblePathIn = (folder: string): string =>
  `${folder}${ROBOTS_TOKEN}-no-such-page-${randomBytes(6).toString('hex')}`;

/** Asks for a URL that cannot exist, and gives the page if the site answers with one. */
export async function probeMissingPage({ site, store, crawler, fetcher }: Crawl): Promise<MissingPage | undefined> {
  const seedFolder = store.urls.pathOf(crawler.seedChain.at(-1) ?? 0).replace(/[^/?]*(?:\?.*)?$/, '');
  const path = ['/', seedFolder].map(impossiblePathIn).find((each) => crawler.isAdmissible(each));
  if (path === undefined) return undefined;
  const { page } = await fetcher.fetch({ url: site.at(path) }, { retries: 0, waitAtMostMs: MAX_WAIT_MS });
  // The last answer stands in, so that one failed request does not let the site's soft 404s into the sitemap.
  if (isUnchecked(page)) return store.get('missingPage') ?? undefined;
  const missingPage = page.kind === 'document' ? { ...page, path } : undefined;
  store.set('missingPage', missingPage ?? null);
  return missingPage;
}
