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

/** A URL that is left out, and the proof. A listed URL has no verdict against it. */
export interface Verdict {
  reason: Reason;
  evidence: string;
}

/** What accepted runs have learned about one page's content. */
export interface ContentHistory {
  fingerprint?: string;
  fingerprintMethod?: string;
  lastmod?: string;
  firstSeenMs: number;
  /** When the latest changes were seen, oldest first. */
  changesMs?: number[];
  /** Since when the page has given no trustworthy answer. */
  uncheckedSinceMs?: number;
}
