// The words and colours for where a page stands. The writer and the browser both use this file.
import type { AuditedPage, Standing } from '../../model/audit.ts';
import type { Reason } from '../../model/verdict.ts';

/** No label stands under two standings, so a label's count is part of one standing's count. */
const LABELS: Record<Standing, Partial<Record<Reason, string>> & { other: string }> = {
  indexable: { other: 'Indexable' },
  closed: { 'blocked-by-robots': 'Blocked by robots.txt', noindex: 'Marked noindex', other: 'Closed to search' },
  lost: {
    'not-found': 'Not found',
    redirect: 'Faulty redirect',
    'non-canonical': 'Faulty canonical',
    other: 'Failing',
  },
  variant: {
    redirect: 'Redirects',
    'non-canonical': 'Canonical variant',
    duplicate: 'Duplicate',
    'not-a-page': 'Not a page',
    other: 'Action link or variant',
  },
  unchecked: { excluded: 'Not asked', 'nofollow-only': 'Only nofollow links', other: 'Not checked' },
};

export const CLOSED_TO_BING = 'Closed to Bing';

export const STANDING_TONES: Record<Standing, string> = {
  indexable: 'good',
  closed: 'closed',
  lost: 'bad',
  variant: 'variant',
  unchecked: 'unknown',
};

export const reasonLabel = (standing: Standing, reason: Reason | null): string =>
  (reason && LABELS[standing][reason]) ?? LABELS[standing].other;

export function verdictLabel({ standing, engines, indexable, reason }: AuditedPage): string {
  if (standing === 'indexable' && !engines.bingbot.indexable) return CLOSED_TO_BING;
  if (standing === 'closed' && (indexable || engines.bingbot.indexable)) return 'Closed to Google';
  if (standing === 'unchecked' && reason === 'blocked-by-robots') return 'Closed to sitetrawl';
  return reasonLabel(standing, engines.googlebot.reason);
}

export const cannotBeIndexed = (standing: Standing): boolean => standing === 'closed' || standing === 'lost';

/** The standing whose colour a page takes. Closing a page may be intended, unless the site wants it in search. */
export const paintedAs = (standing: Standing, wanted: boolean): Standing =>
  standing === 'closed' && wanted ? 'lost' : standing;

export function toneOf({
  standing,
  wanted,
  verdict,
}: {
  standing: Standing;
  wanted: boolean;
  verdict: string;
}): string {
  if (verdict === CLOSED_TO_BING) return STANDING_TONES.closed;
  return STANDING_TONES[paintedAs(standing, wanted)];
}

/** The name of the filter for the pages with this verdict. */
export const verdictFilter = (verdict: string): string => `verdict:${verdict.toLowerCase().replace(/\W+/g, '-')}`;
