// Which pages are worth one of the day's inspections, and what Google's answer amounts to.
import type { Inspection } from '../model/engines.ts';
import { DAY_MS } from '../model/limits.ts';
import type { ExternalRecord } from '../store/external-table.ts';
import type { PageView } from './rule.ts';

const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);

/** An answer is asked for again after this long. One against the page is the likelier to change. */
export const isFresh = ({ indexed, atMs }: Inspection & { atMs: number }, nowMs: number): boolean =>
  nowMs - atMs < (indexed ? 30 : 7) * DAY_MS;

/** Higher for a page that is likelier to be missing from the index. Pages never inspected come before all others. */
export function doubtOf({ externalRecords, depth, published, document }: PageView, wasInspected: boolean): number {
  const wasShown = externalRecords.some(({ source, count }) => source === 'performance' && count > 0);
  const hints = (depth === undefined ? 6 : Math.min(depth, 5)) + (published ? 0 : 2) + (document?.shell ? 3 : 0);
  return (wasInspected ? 0 : 40) + (wasShown ? 0 : 20) + hints;
}

const choseAnother = ({ googleCanonical, indexed }: Inspection, url: string): boolean =>
  !indexed &&
  googleCanonical !== undefined &&
  googleCanonical !== url &&
  URL.parse(googleCanonical)?.href !== URL.parse(url)?.href;

export function describeInspection(inspection: Inspection & { atMs: number }, url: string): string {
  const { googleCanonical, lastCrawledAt, atMs } = inspection;
  const crawled =
    lastCrawledAt && !Number.isNaN(Date.parse(lastCrawledAt))
      ? `last crawled ${dayOf(lastCrawledAt)}`
      : 'never crawled';
  return [choseAnother(inspection, url) && `its choice is ${googleCanonical}`, crawled, `inspected ${dayOf(atMs)}`]
    .filter(Boolean)
    .join('; ');
}

export function externalRecordOf(inspection: Inspection & { atMs: number }, url: string): ExternalRecord | undefined {
  if (inspection.indexed === undefined) return undefined;
  const source = inspection.indexed ? 'indexed' : choseAnother(inspection, url) ? 'other-canonical' : 'not-indexed';
  return { source, detail: inspection.coverage, count: 0, note: describeInspection(inspection, url) };
}
