// What the verdict pass may know of a site. The store provides it for a crawl, and plain maps do for `explain`.
import type { DocumentPage, Page } from './page.ts';
import type { ContentHistory } from './verdict.ts';

/** What the last accepted run decided for a URL. */
export interface PreviousVerdict {
  listed: boolean;
  title?: string;
  content?: ContentHistory;
  /** How many accepted runs in a row did not come across it. */
  missedRuns: number;
}

/** One URL, as this run, the last accepted run and the old sitemap know it. */
export interface UrlFacts {
  id: number;
  path: string;
  /** Absent when this run never came across it. */
  page?: Page;
  previous?: PreviousVerdict;
  /** Its entry in the sitemap that is being replaced. */
  oldEntry?: { lastmod?: string };
}

export interface PageFacts {
  /** False when there is no old sitemap, or it has no entry of this site. */
  readonly hasOldEntries: boolean;
  /** Every URL that this run, the last accepted run or the old sitemap knows. It can be read more than once. */
  all(): Iterable<UrlFacts>;
  factsOf(id: number): UrlFacts | undefined;
  idOf(path: string): number | undefined;
  pathOf(id: number): string;
  pageOf(id: number): Page | undefined;
  /** The page's latest document, which is the stored one when it gave no answer in this run. */
  lastDocumentOf(id: number): DocumentPage | undefined;
  /** The ids that the page linked to in the last accepted run. */
  previousLinksOf(id: number): Iterable<number>;
  /** The ids of each group of pages that have the same body, or the same main content. */
  groupsWithSame(what: 'body' | 'content'): Iterable<number[]>;
}

/** Where each URL stands in the graph of followed links. */
export interface LinkFacts {
  /** Clicks from the seed, or undefined when no followed link from there leads to it. */
  depthOf(id: number): number | undefined;
  /** The page before this one on the shortest way, or the page whose link to it was not followed. */
  parentOf(id: number): number | undefined;
  inboundOf(id: number): number;
}
