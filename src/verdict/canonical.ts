import { missingStatusOf } from '../model/answers.ts';
import { MAX_REDIRECTS } from '../model/limits.ts';
import type { DocumentPage, PageUrl } from '../model/page.ts';
import type { PageLookup } from './context.ts';

/** Where a page's canonical leads, through redirects and further canonicals. */
export interface CanonicalTrail {
  /** The URLs after the page itself. */
  urls: string[];
  /** Why the engines ignore it, if they do. */
  flaw?: 'loop' | 'missing';
  /** The status at the end of a trail that is `missing`. */
  status?: number;
}

export function followCanonical(url: PageUrl, { canonical }: DocumentPage, pageAt: PageLookup): CanonicalTrail {
  if (!canonical) return { urls: [] };
  const urls = [canonical.url];
  let next = canonical.onSite ? (canonical.url as PageUrl) : undefined;
  // If the trail breaks after another document, that document's canonical is the one that is ignored, not this one.
  let passedDocument = false;
  while (next && urls.length <= 2 * MAX_REDIRECTS) {
    if (next === url) return { urls, flaw: 'loop' };
    const page = pageAt(next);
    const status = page && missingStatusOf(page);
    if (status && !passedDocument) return { urls, flaw: 'missing', status };
    passedDocument ||= page?.kind === 'document';
    if (page?.kind === 'document') next = page.canonical?.onSite ? (page.canonical.url as PageUrl) : undefined;
    else next = page?.kind === 'redirect' ? page.target : undefined;
    if (next && urls.includes(next)) return { urls, flaw: passedDocument ? undefined : 'loop' };
    if (next) urls.push(next);
  }
  return { urls };
}
