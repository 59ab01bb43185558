import type { LeftOut } from './result.ts';
import type { Reason } from './verdict.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;

/** An `error` keeps a wanted page out of search, a `warning` makes that likely, and `info` is often intended. */
export type Severity = (typeof SEVERITIES)[number];

export interface Finding {
  rule: string;
  severity: Severity;
  /** The page at fault. For a broken link it is the target, and the evidence names the linking pages. */
  url: string;
  evidence: string;
  fix: string;
  /** The `id` of its cause in the summary. */
  cause: number;
  /** The last audit did not have it. False throughout a first audit. */
  isNew: boolean;
}

export interface AuditedPage {
  url: string;
  /** Null when it was not asked, or gave no reply. */
  status: number | null;
  indexable: boolean;
  reason: Reason | null;
  /** The proof for `reason`. */
  evidence: string | null;
  inSitemap: boolean;
  /** Clicks from the seed. Null when no followed link leads to it. */
  depth: number | null;
  /** The page before it on the shortest way from the seed. */
  linkedFrom: string | null;
  inboundLinks: number;
  title: string | null;
}

/** The findings that one thing explains, such as one line of robots.txt. */
export interface Cause {
  id: number;
  rule: string;
  severity: Severity;
  /** What is wrong, in a few words. */
  title: string;
  /** What its findings share, such as the line. Empty when that is the rule alone. */
  detail: string;
  fix: string;
  count: number;
  newCount: number;
  /** The URL and evidence of its first finding. */
  example: string;
  evidence: string;
}

/** Of `found` pages, those neither indexable nor unchecked cannot be indexed. */
export interface PageCounts {
  found: number;
  indexable: number;
  /** Not asked, or not answered: nothing is known against them. */
  unchecked: number;
}

export interface Section extends PageCounts {
  /** A top folder such as `/blog/`, or `/` for the pages outside any. */
  path: string;
  errors: number;
  warnings: number;
}

export interface AuditCounts extends PageCounts {
  /** Not blocked by robots.txt. */
  allowed: number;
  /** Indexable and in a published sitemap. */
  inSitemap: number;
  /** Indexable by the common rules, yet closed to Googlebot or Bingbot by one of its own. */
  closedToAnEngine: number;
}

export interface AuditSummary {
  /** The format of audit.json. */
  version: 1;
  site: string;
  /** False when a limit, a trap or an unchecked page may hide links. */
  complete: boolean;
  /** ISO 8601. */
  auditedAt: string;
  /** Such as "412 pages found, 371 can be indexed, 41 cannot". */
  diagnosis: string;
  counts: AuditCounts;
  findingCounts: Record<Severity, number>;
  /** The pages that are not indexable, by reason, largest group first. */
  reasons: LeftOut[];
  /** Worst first. */
  causes: Cause[];
  /** Indexable pages by click depth, shallowest first, with null for those that no link leads to. */
  depths: { depth: number | null; count: number }[];
  /** Largest first. */
  sections: Section[];
  /** What could not be checked, and how far the evidence can be trusted. */
  notes: string[];
  /** Absent in a site's first audit. */
  sinceLast?: { auditedAt: string; new: number; fixed: number };
}

export type FixedFinding = Pick<Finding, 'rule' | 'severity' | 'url' | 'evidence'>;

/** An audit for the reports. The lists stream from the store, and each may be read any number of times. */
export interface AuditData {
  summary: AuditSummary;
  /** Sorted by URL. */
  pages(): Iterable<AuditedPage>;
  /** In the order of their causes. */
  findings(): Iterable<Finding>;
  /** What the last audit found and this one, having looked, did not. */
  fixed(): Iterable<FixedFinding>;
}
