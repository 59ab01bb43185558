// What an audit rule is, and what it may look at.
import type { Severity } from '../model/audit.ts';
import type { DocumentPage, Page, PageUrl } from '../model/page.ts';
import type { Problem } from '../model/problem.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Robots } from '../robots/rules.ts';
import type { PublishedEntry } from '../store/audit-tables.ts';
import type { ExternalRecord } from '../store/external-table.ts';
import type { Site } from '../url/site.ts';

export interface PageView {
  id: number;
  /** As crawled. `name` is its public address. */
  url: PageUrl;
  name: string;
  page: Page;
  /** Set when `page` is a document. */
  document?: DocumentPage;
  /** Absent when it is indexable. */
  verdict?: Verdict;
  depth?: number;
  isSeed: boolean;
  published?: PublishedEntry;
  externalRecords: ExternalRecord[];
}

export interface Linkers {
  followed: number;
  nofollow: number;
  /** The first few, by public address. */
  names: string[];
}

export interface SitemapFile {
  url: string;
  /** robots.txt names it, or the index that it is a part of. */
  declared: boolean;
  index?: string;
  /** Why it could not be fetched. */
  fault?: { message: string; isMissing: boolean };
  problems: Problem[];
  readWhole: boolean;
  /** How many of its URLs are on other sites, and one of them. */
  foreign: { count: number; example?: string };
  /** How many name this site with another scheme or `www.`, and one of them. */
  otherOrigin: { count: number; example?: string };
}

/** What the access logs and Search Console cover, so that a page's absence from them means something. */
export interface ExternalScope {
  hasIndexing?: true;
  hasPerformance?: true;
  /** Such as "from 2025-07-01 to 2025-07-31". Set when logs were read. */
  logPeriod?: string;
  /** Names the list of impressions, when that is a whole one. */
  impressions?: string;
}

export interface SiteView {
  site: Site;
  robots: Robots;
  nowMs: number;
  /** Every link of the site was seen, so "nothing links to it" can be said. */
  sawAllLinks: boolean;
  sitemaps: SitemapFile[];
  /** All that the site's sitemaps list is known, so "it is not in the sitemap" can be said. */
  knowsPublishedEntries: boolean;
  externalScope: ExternalScope;
  /** What the site serves, with status 200, for a URL that cannot exist. */
  missingPage?: DocumentPage;
  seedPage?: DocumentPage;
  pageAt(url: PageUrl): Page | undefined;
  viewAt(url: PageUrl): PageView | undefined;
  /** Known for pages that are or seem missing, that redirect, or that no followed link leads to. */
  linkersOf(id: number): Linkers | undefined;
  /** Whether a linked or listed chain of redirects starts here, as opposed to only passing through. */
  startsChain(view: PageView): boolean;
  views(only?: 'skipped'): Iterable<PageView>;
  /** Each set of indexable pages that share their content or their title. A set can be as large as the site, so its pages are streamed. */
  duplicateGroups(by: 'fingerprint' | 'title'): Iterable<{ size: number; views(): Iterable<PageView> }>;
  commonestDates(): { file: number; dated: number; date: string; count: number }[];
  /** What external sources say of URLs that the crawl never came across. */
  uncrawledUrls(): Iterable<{ name: string; externalRecords: ExternalRecord[] }>;
}

export interface Hit {
  evidence: string;
  /** In place of the rule's own. */
  severity?: Severity;
  fix?: string;
  /** What it shares with other hits of one same cause, such as a line of robots.txt. */
  cause?: string;
}

export type SiteHit = Hit & { url: string };

export interface AuditRule {
  id: string;
  severity: Severity;
  /** What is wrong, as a headline. */
  title: string;
  /** When it is raised, for the manual. */
  when: string;
  fix: string;
  /** It can be checked for a URL that was not fetched. */
  needsNoFetch?: true;
  /** It is about the published sitemaps, so it cannot be checked while one of them gives no answer. */
  needsSitemaps?: true;
  /** False when this audit lacks what the rule needs. It then raises nothing, and calls nothing fixed. */
  applies?(site: SiteView): boolean;
  checkPage?(view: PageView, site: SiteView): Hit | undefined;
  checkSite?(site: SiteView): Iterable<SiteHit>;
}
