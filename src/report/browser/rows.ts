// The data that the report embeds for its page table. The writer and the browser both use this file.
import type { Cause } from '../../model/audit.ts';
import type { Reason } from '../../model/verdict.ts';

export type PageRow = [
  url: string,
  status: number | null,
  indexable: boolean,
  reason: Reason | null,
  evidence: string | null,
  inSitemap: boolean,
  depth: number | null,
  linkedFrom: string | null,
  inboundLinks: number,
  title: string | null,
];

/** `fix` is null when it is that of the cause. */
export type FindingRow = [url: string, cause: number, evidence: string, fix: string | null, isNew: boolean];

export type CauseRow = Pick<Cause, 'id' | 'severity' | 'title' | 'fix'>;

export const REASON_LABELS: Record<Reason, string> = {
  'blocked-by-robots': 'Blocked by robots.txt',
  noindex: 'Marked noindex',
  'non-canonical': 'Canonical is elsewhere',
  duplicate: 'Duplicate',
  redirect: 'Redirects',
  'not-found': 'Not found',
  'not-checked': 'Not checked',
  'not-a-page': 'Not a page',
  'nofollow-only': 'Only nofollow links',
  unlinked: 'Not linked',
  excluded: 'Excluded',
};

/** Nothing is known against such a page. */
export const hasUnknownStatus = (reason: Reason | null): boolean =>
  reason === 'not-checked' || reason === 'excluded' || reason === 'nofollow-only';

/** A site's URL becomes a link only when following it cannot run anything. */
export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

export const withoutOrigin = (url: string, origin: string): string =>
  url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
