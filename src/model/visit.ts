// One request for a page, and what came of it.
import type { AuditFacts } from './audit-facts.ts';
import type { Page, PageUrl, Validators } from './page.ts';

/** One page to visit. Plain JSON without secrets, so that it can travel to a worker. */
export interface Task {
  url: PageUrl;
  validators?: Validators;
  /**
   * Under `--render adaptive`, what to do with a page that is no shell. A `sample` counts as it was served unless its
   * scripts add to it, and is the default.
   */
  render?: 'yes' | 'no' | 'sample';
}

/** A 304. */
export interface UnchangedPage {
  kind: 'unchanged';
  /** It came with other indexing headers than the stored page. */
  headersChanged: boolean;
}

/** Where a page says that the site's dates can be read. */
export interface DateSources {
  /** Its RSS and Atom feeds on the site. */
  feeds: PageUrl[];
  /** The root of WordPress's REST API. */
  wordpressApi?: PageUrl;
}

/** What came of one task. */
export interface Visit {
  page: Page | UnchangedPage;
  links?: PageUrl[];
  nofollowLinks?: PageUrl[];
  /** Those of its links that hreflang names. */
  alternates?: PageUrl[];
  /** A document's content and its passages, each from `encodeBlocks`. */
  blocks?: string;
  passages?: string;
  /** Its `PackedRevision`, encoded in the same way. */
  revision?: string;
  dateSources?: DateSources;
  auditFacts?: AuditFacts;
  /** Under `--render adaptive`, stands for the scripts that the served page has, if any. */
  scripts?: number;
  /** It turned out to need the browser after its turn had been given away, and must be asked for again. */
  needsAnotherTurn?: true;
  /** The size of the reply's body as it was sent. */
  bytes?: number;
  /** How far the site's clock is ahead of ours, by the reply's headers. */
  clockLeadMs?: number;
  /** Time to the reply's headers. */
  waitedMs?: number;
  retryAfterMs?: number;
  /** `name=value` pairs that a redirect set. */
  cookies?: string[];
}

/**
 * Makes one visit. It rejects only when the run cannot go on: what a site does is data. It may call
 * `onDownloaded` once a page has come and the site has no more to do for it.
 */
export type Visitor = (task: Task, cookie?: string, onDownloaded?: () => void) => Promise<Visit>;
