// What a crawl's issues mean for the user, and what to do about each.

import { DAY_MS, MAX_HTML_BYTES, MAX_REDIRECTS, MAX_URL_LENGTH, MIB } from '../model/limits.ts';
import { CAPS } from '../model/page.ts';
import type { IssueCount, IssueKind } from '../model/record.ts';
import { counted, formatCount, shorten } from '../model/text.ts';

/** Such as "3 pages, such as https://example.com/a". */
export const examples = ({ count, url }: IssueCount, noun: string): string =>
  `${counted(count, noun)}${count === 1 ? ':' : ', such as'} ${shorten(url, 150)}`;

const capWarning =
  (limit: number, things: string) =>
  (issue: IssueCount): string =>
    `The limit of ${formatCount(limit)} ${things} for each page was hit on ${examples(issue, 'page')}. The rest were not read.`;

const unreadSitemap = ({ count, url, evidence }: IssueCount): string =>
  `Could not read the sitemap ${url}: ${evidence}.${count > 1 ? ` Nor could ${counted(count - 1, 'other')} be read.` : ''} Its known pages stay listed, and new ones may be missed.`;

const WARNINGS: Partial<Record<IssueKind, (issue: IssueCount) => string>> = {
  unchecked: (issue) => `No trustworthy answer came for ${examples(issue, 'URL')} (${issue.evidence}).`,
  'max-pages': (issue) =>
    `The page limit kept out ${counted(issue.count, 'URL')} (${issue.evidence}). Raise it to get them.`,
  'max-depth': (issue) =>
    `The depth limit kept out ${examples(issue, 'URL')} (${issue.evidence}). Raise it, or if such URLs never end, stop linking to them.`,
  'redirect-limit': (issue) =>
    `The limit of ${MAX_REDIRECTS} redirects in a row kept out ${examples(issue, 'URL')}. Link to the final address.`,
  truncated: (issue) =>
    `Only the first ${MAX_HTML_BYTES / MIB} MiB were read of ${examples(issue, 'page')}. Links past that limit were missed.`,
  'overlong-links': (issue) =>
    `Links over the limit of ${formatCount(MAX_URL_LENGTH)} characters were left out of ${examples(issue, 'page')}.`,
  'source-sitemap': unreadSitemap,
  gate: ({ url, evidence }) =>
    evidence === 'login'
      ? `The crawl starts at a login page, ${url}, and sees nothing behind it. Search engines do not log in either. Start from a public page, or send a cookie with --header.`
      : `The crawl starts at a consent page, ${url}, and sees nothing behind it. Show the site to visitors who have not answered, or send the consent cookie with --header.`,
  'stays-unreached': (issue) =>
    `No followed link leads to ${examples(issue, 'listed page')} (${issue.evidence}). Such pages are asked for directly, and stay listed while they answer.`,
  'left-failing': (issue) =>
    `After more than 7 days of failing, the sitemap lost ${examples(issue, 'page')} (${issue.evidence}). A page is listed again once it answers.`,
  'left-live': (issue) =>
    `The sitemap lost ${counted(issue.count, 'page')} that can still be indexed, such as ${shorten(issue.url, 150)} (${issue.evidence}). To keep such a page, link to it.`,
  'too-many-alternates': capWarning(CAPS.alternates, 'hreflang alternates'),
  'too-many-videos': capWarning(CAPS.videos, 'videos'),
  'too-many-images': capWarning(CAPS.images, 'images'),
  'too-many-resources': capWarning(CAPS.resources, 'scripts and stylesheets'),
  'too-many-elements': capWarning(CAPS.elements, 'link, meta, script and media tags'),
  'canonical-origin': (issue) =>
    `The canonical names the site as ${issue.evidence} on ${examples(issue, 'page')}. If that is its real address, crawl that, or add --public-url ${issue.evidence}.`,
};

/** `kept` is the number of unchecked pages that keep their entries. */
export function warningsFor(issues: IssueCount[], kept = 0): string[] {
  const keeping = kept > 0 ? ` ${counted(kept, 'entry stays', 'entries stay')} listed.` : '';
  return Object.entries(WARNINGS).flatMap(([kind, describe]) => {
    const issue = issues.find((each) => each.kind === kind);
    return issue ? describe(issue) + (kind === 'unchecked' ? keeping : '') : [];
  });
}

export const clockWarning = (siteLeadMs: number): string =>
  `This machine's clock is ${counted(Math.round(Math.abs(siteLeadMs) / DAY_MS), 'day')} ${siteLeadMs > 0 ? 'behind' : 'ahead of'} the site's, so new dates were taken from the site's clock. Correct the one that is wrong.`;
