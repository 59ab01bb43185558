// Queues the pages that the site names elsewhere than in a link.

import { DEFAULT_MAX_DEPTH, MAX_URL_LENGTH } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Source } from '../../model/sources.ts';
import type { Crawl } from '../crawl-site.ts';

/** Queues a URL, notes where it was found, and gives its id. */
export type AddNamed = (url: PageUrl, source: Source) => number | undefined;

/** Where the user's `--max-depth` cut the links short, a page that they did not reach may simply lie deeper. */
function clicksForUnlinked({ store, rules }: Crawl): number {
  if (rules.maxDepth >= DEFAULT_MAX_DEPTH) return 0;
  for (const { page } of store.visits.skipped())
    if (page.kind === 'skipped' && page.cause === 'max-depth') return rules.maxDepth + 1;
  return 0;
}

/** Call it once the links have run out. */
export function namedPagesOf(crawl: Crawl): AddNamed {
  const { store, crawler } = crawl;
  const clicks = clicksForUnlinked(crawl);
  return (url, source) => {
    if (url.length > MAX_URL_LENGTH) return undefined;
    const id = crawler.addUnlinked(url, clicks);
    store.sources.add(id, source);
    return id;
  };
}

/** Queues a URL that the old sitemap vouches for, or that an earlier run found named. */
export function addEarlier({ site, store }: Crawl, written: PageUrl, source: Source, add: AddNamed): void {
  // A new --ignore-param changes how the URL is spelled.
  const url = site.parse(written);
  const id = url && add(url, source);
  // It still counts as the site's choice among the URLs of its page.
  if (id && !store.facts.claimsOf(id)) store.facts.addClaims(id, {});
}
