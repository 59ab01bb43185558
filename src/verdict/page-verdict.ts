// Whether a page can be indexed, going by its own facts and where its canonical leads.

import { describeFault, isUnchecked } from '../model/answers.ts';
import { directiveFor } from '../model/directive.ts';
import type { DocumentPage, Page, PageUrl, RedirectPage, SkipCause } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import { counted } from '../model/text.ts';
import type { Reason, Verdict } from '../model/verdict.ts';
import type { Site } from '../url/site.ts';
import { followCanonical } from './canonical.ts';
import type { VerdictContext } from './context.ts';

const REASONS: Partial<Record<SkipCause, Reason>> = { robots: 'blocked-by-robots', nofollow: 'nofollow-only' };

export function describeRedirect({ status, location, target, delaySeconds }: RedirectPage, site: Site): string {
  if (location === '') return `HTTP ${status} with no usable http(s) address`;
  const refresh = delaySeconds
    ? `a refresh after ${counted(delaySeconds, 'second')}`
    : 'an immediate refresh or a script';
  return `${status === 200 ? refresh : `HTTP ${status}`} to ${target ? site.publicUrlOf(target) : location}`;
}

function documentVerdict(url: PageUrl, page: DocumentPage, context: VerdictContext): Verdict | undefined {
  const noindex = directiveFor(page.directives, 'noindex', ROBOTS_TOKEN, context.nowMs);
  if (noindex) return { reason: 'noindex', evidence: noindex.source };
  if (page.canonical && !followCanonical(url, page, context.pageAt).flaw)
    return { reason: 'non-canonical', evidence: page.canonical.source };
  if (page.errorTitle !== undefined) return { reason: 'not-found', evidence: page.errorTitle };
  const filter = context.filters.reasonNotToList(context.site.pathOf(url));
  return filter === undefined ? undefined : { reason: 'excluded', evidence: filter };
}

/** What speaks against listing the page, if anything does. Duplicates are found apart, as that takes the whole site. */
export function pageVerdict(url: PageUrl, page: Page, context: VerdictContext): Verdict | undefined {
  switch (page.kind) {
    case 'document':
      return documentVerdict(url, page, context);
    case 'skipped':
      return { reason: REASONS[page.cause] ?? 'excluded', evidence: page.evidence };
    case 'redirect':
      return { reason: 'redirect', evidence: describeRedirect(page, context.site) };
    case 'other-content':
      return {
        reason: 'not-a-page',
        evidence: page.status === 200 ? `its type is ${page.contentType || 'not HTML'}` : `HTTP ${page.status}`,
      };
    default:
      return { evidence: describeFault(page), reason: isUnchecked(page) ? 'not-checked' : 'not-found' };
  }
}
