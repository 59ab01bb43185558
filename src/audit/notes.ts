// What an audit could not check, and how far its evidence can be trusted.
import type { IssueCount } from '../model/record.ts';
import { counted, formatCount } from '../model/text.ts';
import { warningsFor } from '../verdict/warnings.ts';
import type { SiteView } from './rule.ts';
import { isAbsent } from './rules/sitemap-files.ts';

export function notesOn(view: SiteView, issues: IssueCount[], wasRobotsRead: boolean): string[] {
  const notes = warningsFor(issues);
  if (!wasRobotsRead) notes.push('robots.txt could not be read, so its rules were not judged.');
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
