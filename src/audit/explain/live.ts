// Fetches one URL and the few others that its verdict depends on, under the rules of a crawl.
import { MAX_REDIRECTS } from '../../model/limits.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { LiveOrigin } from './live-origin.ts';

function nextInTrail(page: Page): PageUrl | undefined {
  if (page.kind === 'redirect') return page.target;
  return page.kind === 'document' && page.canonical?.onSite ? (page.canonical.url as PageUrl) : undefined;
}

/** `seeds` are the paths at which the site's crawl starts. */
export async function fetchLivePages(
  url: PageUrl,
  possibleOriginals: string[],
  origin: LiveOrigin,
  seeds: string[],
): Promise<Map<PageUrl, Page>> {
  const { site } = origin;
  const pages = new Map<PageUrl, Page>();

  async function fetchPage(each: PageUrl): Promise<Page> {
    const page = await origin.pageAt(each, seeds.includes(site.pathOf(each)));
    pages.set(each, page);
    for (const [known, answer] of pages) if (origin.mustAskAgain(known, answer)) pages.delete(known);
    return page;
  }

  /** Follows redirects and canonicals. */
  async function fetchTrail(first: PageUrl): Promise<Page> {
    let next: PageUrl | undefined = first;
    for (let hops = 0; next && !pages.has(next) && hops <= 2 * MAX_REDIRECTS; hops++)
      next = nextInTrail(await fetchPage(next));
    return pages.get(first) ?? fetchPage(first);
  }

  // A redirect to another scheme or host is followed there, and no cookie gate of this origin is on its way.
  const answer = await origin.pageAt(url, seeds.includes(site.pathOf(url)));
  const leavesOrigin = answer.kind === 'redirect' && !answer.location.startsWith(`${site.origin}/`);
  const page = leavesOrigin && !origin.mustAskAgain(url, answer) ? answer : await fetchTrail(url);
  if (page.kind === 'document') {
    for (const path of possibleOriginals) await fetchTrail(site.at(path));
  }
  return pages.set(url, page);
}
