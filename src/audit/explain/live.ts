// Fetches one URL and the few others that its verdict depends on, under the rules of a crawl.
import { type AdmissionRules, refusalOf } from '../../crawl/admission.ts';
import type { PageFetcher } from '../../fetch/page-fetcher.ts';
import { MAX_REDIRECTS } from '../../model/limits.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { Site } from '../../url/site.ts';

export interface LiveSite {
  site: Site;
  fetcher: PageFetcher;
  rules: AdmissionRules;
  /** The paths at which the site's crawl starts. No filter keeps those from being fetched. */
  seeds: string[];
  signal: AbortSignal;
}

function nextInTrail(page: Page): PageUrl | undefined {
  if (page.kind === 'redirect') return page.target;
  return page.kind === 'document' && page.canonical?.onSite ? (page.canonical.url as PageUrl) : undefined;
}

export async function fetchLivePages(
  url: PageUrl,
  possibleOriginals: string[],
  { site, fetcher, rules, seeds, signal }: LiveSite,
): Promise<Map<PageUrl, Page>> {
  const pages = new Map<PageUrl, Page>();

  async function fetchPage(each: PageUrl): Promise<Page> {
    const path = site.pathOf(each);
    const refusal = refusalOf(rules, each, path, 0, seeds.includes(path));
    const { page, refetch = [] } = refusal ? { page: refusal } : await fetcher.fetch({ url: each });
    signal.throwIfAborted();
    // No validators were sent, so the answer cannot be "unchanged".
    pages.set(each, page as Page);
    // These redirected to a cookie gate that has now been passed.
    for (const again of refetch) pages.delete(again);
    return page as Page;
  }

  /** Follows redirects and canonicals. */
  async function fetchTrail(first: PageUrl): Promise<Page> {
    let next: PageUrl | undefined = first;
    for (let hops = 0; next && !pages.has(next) && hops <= 2 * MAX_REDIRECTS; hops++)
      next = nextInTrail(await fetchPage(next));
    return pages.get(first) ?? fetchPage(first);
  }

  if ((await fetchTrail(url)).kind === 'document') {
    for (const path of possibleOriginals) await fetchTrail(site.at(path));
  }
  return pages;
}
