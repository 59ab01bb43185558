// Every reason against a URL, with what follows from it and how it is worded. The report's script uses this file too.
import type { Standing } from './audit.ts';

/** Whom a verdict is for. */
export const AUDIENCES = ['sitemap', 'googlebot', 'bingbot'] as const;
export type Audience = (typeof AUDIENCES)[number];

/** The checks that `explain` shows, in its order. */
export const STEPS = [
  'robots.txt',
  'response',
  'noindex',
  'canonical',
  'duplicate',
  'content',
  'filters',
  'links',
] as const;
export type Step = (typeof STEPS)[number];

/** Why a URL is not in the sitemap. */
export type Reason =
  | 'blocked-by-robots'
  | 'noindex'
  | 'non-canonical'
  | 'duplicate'
  | 'utility'
  | 'redirect'
  | 'not-found'
  | 'not-checked'
  | 'not-a-page'
  | 'nofollow-only'
  | 'unlinked'
  | 'excluded';

export interface ReasonInfo {
  /** Whom it concerns, unless a check says otherwise. Without this, it concerns all. */
  concerns?: readonly Audience[];
  /** Where it leaves the URL with Google. A `pointer` is judged by the URL that it leads to. */
  standing: Exclude<Standing, 'indexable'> | 'pointer';
  /** The alert that is raised when several listed pages leave for it. */
  alert?: 'blocked' | 'noindex' | 'non-canonical';
  /** It can apply to a URL that was never read, and then hides whatever else is wrong there. */
  hidesPage?: true;
  step: Step;
  /** As it reads after "it is". */
  phrase: string;
  /** As it reads by itself. */
  label: string;
  /** Its label in the audit's table, under each standing that it can give. */
  standingLabels: Partial<Record<Standing, string>>;
  /** What to do about one page. */
  pageFix: string;
  /** What to do when it empties the sitemap. */
  crawlFix: string;
}

export const REASONS: Record<Reason, ReasonInfo> = {
  'blocked-by-robots': {
    standing: 'closed',
    alert: 'blocked',
    hidesPage: true,
    step: 'robots.txt',
    phrase: 'blocked by robots.txt',
    label: 'Blocked by robots.txt',
    standingLabels: { closed: 'Blocked by robots.txt' },
    pageFix: 'If it belongs in search, remove or narrow that line of robots.txt.',
    crawlFix: 'Allow sitetrawl in robots.txt, or use --ignore-robots if the site is yours.',
  },
  noindex: {
    standing: 'closed',
    alert: 'noindex',
    step: 'noindex',
    phrase: 'marked noindex',
    label: 'Marked noindex',
    standingLabels: { closed: 'Marked noindex' },
    pageFix: 'If it belongs in search, remove that tag or header.',
    crawlFix: 'Remove the noindex if the site should be in search.',
  },
  'non-canonical': {
    standing: 'pointer',
    alert: 'non-canonical',
    step: 'canonical',
    phrase: 'not the canonical URL',
    label: 'Canonical is elsewhere',
    standingLabels: { lost: 'Faulty canonical', variant: 'Canonical variant' },
    pageFix:
      'If it is a page in its own right, make its canonical name itself. Otherwise look for the canonical URL in search.',
    crawlFix: 'Correct the canonical. If this is a copy of the site that it names, add --public-url with that address.',
  },
  duplicate: {
    standing: 'variant',
    step: 'duplicate',
    phrase: 'a duplicate',
    label: 'Duplicate',
    standingLabels: { variant: 'Duplicate' },
    pageFix:
      'Give it a canonical or a redirect to the page that it repeats. If it is a page in its own right, let its canonical name itself, or add --keep.',
    crawlFix: 'The server gives the same page for different URLs.',
  },
  utility: {
    concerns: ['sitemap'],
    standing: 'variant',
    step: 'content',
    phrase: 'a page with nothing for a searcher',
    label: 'Nothing for a searcher',
    standingLabels: {},
    pageFix: 'If it belongs in search, give it text of its own, or add --keep. Otherwise mark it noindex.',
    crawlFix: 'Start from a public page that has content, or add --keep.',
  },
  redirect: {
    standing: 'pointer',
    step: 'response',
    phrase: 'a redirect',
    label: 'Redirects',
    standingLabels: { lost: 'Faulty redirect', variant: 'Redirects' },
    pageFix: 'Look for the address that it leads to, and link to that.',
    crawlFix: 'Correct the redirects, or crawl the address that they lead to.',
  },
  'not-found': {
    standing: 'lost',
    step: 'response',
    phrase: 'missing',
    label: 'Not found',
    standingLabels: { lost: 'Not found' },
    pageFix: 'Restore the page, or redirect this address to the one that replaced it.',
    crawlFix: 'Check the address.',
  },
  'not-checked': {
    standing: 'unchecked',
    hidesPage: true,
    step: 'response',
    phrase: 'without a trustworthy answer',
    label: 'Not checked',
    standingLabels: {},
    pageFix: 'This says nothing of what the engines can reach. Try again later, or let sitetrawl through the firewall.',
    crawlFix: 'Try again when the site answers, or let sitetrawl through its firewall.',
  },
  'not-a-page': {
    standing: 'variant',
    step: 'response',
    phrase: 'not an HTML page',
    label: 'Not a page',
    standingLabels: { variant: 'Not a page' },
    pageFix: 'If it is a page, serve it with status 200 and Content-Type: text/html.',
    crawlFix: 'Give the address of an HTML page.',
  },
  'nofollow-only': {
    standing: 'unchecked',
    hidesPage: true,
    step: 'links',
    phrase: 'linked only with nofollow',
    label: 'Only nofollow links',
    standingLabels: { unchecked: 'Only nofollow links' },
    pageFix: 'Give it at least one link without nofollow.',
    crawlFix: 'Remove the nofollow, or add --follow-nofollow.',
  },
  unlinked: {
    standing: 'unchecked',
    step: 'links',
    phrase: 'not linked',
    label: 'Not linked',
    standingLabels: {},
    pageFix: 'Link to it from another page of the site, and crawl again.',
    crawlFix: 'Link to the pages, or name them in a sitemap of your own.',
  },
  excluded: {
    concerns: ['sitemap'],
    standing: 'unchecked',
    hidesPage: true,
    step: 'filters',
    phrase: 'excluded',
    label: 'Excluded',
    standingLabels: { unchecked: 'Not asked' },
    pageFix: 'Check the filters and limits that the site is crawled with.',
    crawlFix: 'Loosen that filter or limit, or start from a page that it allows.',
  },
};
