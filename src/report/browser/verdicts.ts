// The words and colours for where a page stands. The writer and the browser both use this file.

import type { AuditedPage, Standing } from '../../model/audit.ts';
import { REASONS, type Reason } from '../../model/reasons.ts';

/** For a reason that has no label of its own there. No label stands under two standings, so that their counts add up. */
const OTHER_LABELS: Record<Standing, string> = {
  indexable: 'Indexable',
  closed: 'Closed to search',
  lost: 'Failing',
  variant: 'Action link or variant',
  unchecked: 'Not checked',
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
  (reason && REASONS[reason].standingLabels[standing]) ?? OTHER_LABELS[standing];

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
