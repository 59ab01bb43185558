// Whether a URL is listed. The sitemap, the audit and `explain` all ask here.
import {
  type DocumentPage,
  describeFault,
  directiveFor,
  isUnchecked,
  type Page,
  type PageUrl,
  type RedirectPage,
  type SkipCause,
} from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reason, Verdict } from '../model/verdict.ts';
import type { Filters } from '../url/filters.ts';
import type { Site } from '../url/site.ts';
import { followCanonical, type PageLookup } from './canonical.ts';

export interface Court {
  site: Site;
  filters: Filters;
  pageAt: PageLookup;
  /** The URL that stays in the place of `url`, when that is a duplicate. */
  originalOf(url: PageUrl): PageUrl | undefined;
  nowMs: number;
}

const REASONS: Partial<Record<SkipCause, Reason>> = { robots: 'blocked-by-robots', nofollow: 'nofollow-only' };

export function describeRedirect({ status, location, target }: RedirectPage, site: Site): string {
  if (location === '') return `HTTP ${status} with no usable http(s) address`;
  return `${status === 200 ? 'an immediate refresh or a script' : `HTTP ${status}`} to ${target ? site.publicUrlOf(target) : location}`;
}

function judgeDocument(url: PageUrl, page: DocumentPage, court: Court): Verdict | undefined {
  const noindex = directiveFor(page.directives, 'noindex', ROBOTS_TOKEN, court.nowMs);
  if (noindex) return { reason: 'noindex', evidence: noindex.source };
  if (page.canonical && !followCanonical(url, page, court.pageAt).flaw)
    return { reason: 'non-canonical', evidence: page.canonical.source };
  const original = court.originalOf(url);
  if (original) return { reason: 'duplicate', evidence: `the same body as ${court.site.publicUrlOf(original)}` };
  const filter = court.filters.againstListing(court.site.pathOf(url));
  return filter === undefined ? undefined : { reason: 'excluded', evidence: filter };
}

/** Why `url` is left out of the sitemap, or undefined when it is listed. */
export function judge(url: PageUrl, page: Page, court: Court): Verdict | undefined {
  switch (page.kind) {
    case 'document':
      return judgeDocument(url, page, court);
    case 'skipped':
      return { reason: REASONS[page.cause] ?? 'excluded', evidence: page.evidence };
    case 'redirect':
      return { reason: 'redirect', evidence: describeRedirect(page, court.site) };
    case 'other-content':
      return {
        reason: 'not-a-page',
        evidence: page.status === 200 ? `its type is ${page.contentType || 'not HTML'}` : `HTTP ${page.status}`,
      };
    default:
      return { evidence: describeFault(page), reason: isUnchecked(page) ? 'not-checked' : 'not-found' };
  }
}
