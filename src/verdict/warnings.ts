// What a crawl's issues mean for the user, and what to do about each.
import { MAX_HTML_BYTES, MAX_REDIRECTS, MAX_URL_LENGTH, MIB } from '../model/limits.ts';
import type { IssueCount, IssueKind } from '../model/record.ts';
import { counted, formatCount, shorten } from '../model/text.ts';
import { patternLike } from '../url/traps.ts';

/** Such as "3 pages, such as https://example.com/a". */
const examples = ({ count, url }: IssueCount, noun: string): string =>
  `${counted(count, noun)}${count === 1 ? ':' : ', such as'} ${shorten(url, 150)}`;

const WARNINGS: Partial<Record<IssueKind, (issue: IssueCount) => string>> = {
  unchecked: (issue) => `No trustworthy answer came for ${examples(issue, 'URL')} (${issue.evidence}).`,
  'max-pages': (issue) =>
    `The page limit kept out ${counted(issue.count, 'URL')} (${issue.evidence}). Raise it to get them.`,
  'max-depth': (issue) =>
    `The depth limit kept out ${examples(issue, 'URL')} (${issue.evidence}). Raise it, or if such URLs never end, add --exclude '${patternLike(issue.url)}'.`,
  trap: (issue) =>
    `A crawl trap was cut at ${examples(issue, 'URL')} (${issue.evidence}). Correct the relative link that makes it, or add --exclude '${patternLike(issue.url)}'.`,
  'redirect-limit': (issue) =>
    `The limit of ${MAX_REDIRECTS} redirects in a row kept out ${examples(issue, 'URL')}. Link to the final address.`,
  truncated: (issue) =>
    `Only the first ${MAX_HTML_BYTES / MIB} MiB were read of ${examples(issue, 'page')}. Links past that limit were missed.`,
  'overlong-links': (issue) =>
    `Links over the limit of ${formatCount(MAX_URL_LENGTH)} characters were left out of ${examples(issue, 'page')}.`,
  'canonical-origin': (issue) =>
    `The canonical names the site as ${issue.evidence} on ${examples(issue, 'page')}. If that is its real address, crawl that, or add --public-url ${issue.evidence}.`,
};

/** `kept` is the number of unchecked pages that keep their entries. */
export function warningsFor(issues: IssueCount[], kept = 0): string[] {
  const keeping = kept > 0 ? ` ${counted(kept, 'entry stays', 'entries stay')} listed for up to 7 days.` : '';
  return Object.entries(WARNINGS).flatMap(([kind, describe]) => {
    const issue = issues.find((each) => each.kind === kind);
    return issue ? describe(issue) + (kind === 'unchecked' ? keeping : '') : [];
  });
}
