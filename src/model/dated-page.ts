// What the dates file keeps of a site, so that a run with no state can date its pages.
import type { ContentHistory } from './content-history.ts';
import type { IssueKind, RunSettings } from './record.ts';
import type { Revision } from './revision.ts';

export interface DatedPage {
  path: string;
  /** Absent for a URL that is not listed, and is kept only because it gave no answer. It is not new once it does. */
  content?: ContentHistory;
  /** Absent until this release has read the page. */
  revision?: Revision;
}

export interface DatedSite extends Omit<RunSettings, 'rankedUrls' | 'out' | 'sitemapUrl' | 'digests'> {
  /** Stands for the filters and the rules of robots.txt. Under other ones, a page that comes into view is not new. */
  scope: string;
  /** The kinds of gap that may have hidden any page. */
  gaps?: IssueKind[];
}
