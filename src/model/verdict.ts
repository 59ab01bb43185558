/** Why a URL is not in the sitemap. */
export type Reason =
  | 'blocked-by-robots'
  | 'noindex'
  | 'non-canonical'
  | 'duplicate'
  | 'redirect'
  | 'not-found'
  | 'not-checked'
  | 'not-a-page'
  | 'nofollow-only'
  | 'unlinked'
  | 'excluded';

/** Each reason as it reads after "it is". */
export const REASON_PHRASES: Record<Reason, string> = {
  'blocked-by-robots': 'blocked by robots.txt',
  noindex: 'marked noindex',
  'non-canonical': 'not the canonical URL',
  duplicate: 'a duplicate',
  redirect: 'a redirect',
  'not-found': 'missing',
  'not-checked': 'without a trustworthy answer',
  'not-a-page': 'not an HTML page',
  'nofollow-only': 'linked only with nofollow',
  unlinked: 'not linked',
  excluded: 'excluded',
};

/** A URL that is left out, and the proof. A listed URL has no verdict against it. */
export interface Verdict {
  reason: Reason;
  evidence: string;
}

/** Where a `lastmod` came from. */
export type DateSource =
  'page' | 'feed' | 'wordpress' | 'header' | 'old-sitemap' | 'published' | 'change-seen' | 'first-seen';

export const DATE_SOURCES: Record<DateSource, string> = {
  page: 'the date of modification that the page states',
  feed: "the site's feed",
  wordpress: "WordPress's list of posts and pages",
  header: 'the Last-Modified header',
  'old-sitemap': "the site's earlier sitemap",
  published: 'the date of publication that the page states',
  'change-seen': 'the time at which a change was seen',
  'first-seen': 'the time at which the new page was first seen',
};

export interface SourcedDate {
  lastmod: string;
  dateSource: DateSource;
}

/** Content that a page had until lately, with the date that it had then. */
export interface FormerVersion extends Partial<SourcedDate> {
  key: number;
  replacedAtMs: number;
}

/** What accepted runs have learned about one page's content. */
export interface ContentHistory {
  fingerprint?: string;
  fingerprintMethod?: string;
  lastmod?: string;
  /** Absent for a date from state of format 1. */
  dateSource?: DateSource;
  /** The latest date of modification that the site has stated, when `lastmod` is not that. */
  statedDate?: string;
  formerVersions?: FormerVersion[];
  endsProperly?: true;
  firstSeenMs: number;
  /** When the latest changes were seen, oldest first. */
  changesMs?: number[];
  /** Since when the page has given no trustworthy answer. */
  uncheckedSinceMs?: number;
  /** Since when something has hidden the links to it, and the path of the hub that did, if that is known. */
  hiddenBehind?: { path?: string; sinceMs: number };
  /** It was listed once, and left the sitemap. */
  wasListed?: true;
}
