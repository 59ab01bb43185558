// What an audit could not check, and how far its evidence can be trusted.
import type { IssueCount, IssueKind } from '../model/record.ts';
import { counted, formatCount } from '../model/text.ts';
import { examples, warningsFor } from '../verdict/warnings.ts';
import type { SiteView } from './rule.ts';
import { isAbsent } from './rules/sitemap-files.ts';

/** The gaps in a crawl that have no warning. A reader of the audit must still learn why links went unseen. */
const GAP_NOTES: Partial<Record<IssueKind, (issue: IssueCount) => string>> = {
  shell: (issue) =>
    `A JavaScript shell was served for ${examples(issue, 'page')} (${issue.evidence}). Its links are seen only where it is rendered, as with --render auto, and its scripts work.`,
  trap: (issue) => `Links that go on without end were not followed at ${examples(issue, 'URL')} (${issue.evidence}).`,
  filter: (issue) => `Your filters kept out ${examples(issue, 'URL')} (${issue.evidence}).`,
  'blocked-for-us': (issue) =>
    `robots.txt keeps sitetrawl, though not every engine, from ${examples(issue, 'URL')} (${issue.evidence}).`,
};

export function notesOn(view: SiteView, issues: IssueCount[], wasRobotsRead: boolean): string[] {
  const notes = warningsFor(issues);
  if (!wasRobotsRead) notes.push('robots.txt could not be read, so its rules were not judged.');
  notes.push(...issues.flatMap((issue) => GAP_NOTES[issue.kind]?.(issue) ?? []));
  if (!view.sawAllLinks) notes.push('Some links may have gone unseen, so no page is called an orphan.');
  if (!view.knowsPublishedEntries && !view.sitemaps.every(isAbsent)) {
    const cause = view.sitemaps.every(({ readWhole }) => readWhole)
      ? 'list no URL of this site'
      : 'could not be read whole';
    notes.push(`The sitemaps ${cause}, so no page is said to be missing from them.`);
  }
  if (view.hasSoftErrorPage)
    notes.push('The site answers 200 for a URL that cannot exist, so a broken link shows only as a soft 404.');
  const { comparison } = view;
  if (comparison) {
    const share = `${formatCount(comparison.differences.size)} of ${counted(comparison.total, 'page')}`;
    notes.push(
      `${share} were asked for again under Googlebot's name. A borrowed user agent is a clue and no proof, as a site may tell Google by its address.`,
    );
  }
  return notes;
}
