// What an audit could not check, and how far its evidence can be trusted.
import type { IssueCount } from '../model/record.ts';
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
  if (view.missingPage)
    notes.push('The site answers 200 for a URL that cannot exist, so a broken link shows only as a soft 404.');
  return notes;
}
