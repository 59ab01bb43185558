// What has changed since an earlier audit, and what the next audit must remember of this one.
import type { TrendPoint } from '../../model/audit.ts';
import type { EarlierAudit } from '../../store/audit-history.ts';
import type { AuditTables } from '../../store/audit-tables.ts';
import type { FindingTable } from '../../store/finding-table.ts';
import type { SiteView } from '../rule.ts';
import { MARK } from '../url-index.ts';
import type { Baseline } from './baseline.ts';
import { outcomeOf } from './outcome.ts';

/** Stores the findings that are fixed, and gives their number. */
export function findFixed(earlier: EarlierAudit, site: SiteView, table: FindingTable): number {
  let count = 0;
  for (const finding of table.missingOf(earlier.findings())) {
    if (outcomeOf(finding, site) !== 'fixed') continue;
    table.addFixed(finding);
    count++;
  }
  return count;
}

/** Stores the pages that Google could index and now cannot, and gives their number. */
export function findDropped(earlier: EarlierAudit, { idOf, index, viewById }: SiteView, tables: AuditTables): number {
  let count = 0;
  for (const url of earlier.indexableUrls()) {
    const id = idOf(url) ?? 0;
    const standing = index.standingOf(id);
    if (standing === 'indexable' || standing === 'unchecked') continue;
    const { page, engines } = viewById(id);
    const { reason, evidence } = engines.googlebot;
    // A URL that is now linked only with nofollow, or is skipped with its shape, was not asked for.
    if (reason === null || (page.kind === 'skipped' && reason !== 'blocked-by-robots')) continue;
    tables.addDropped({ url, standing, reason, evidence: evidence ?? '' });
    count++;
  }
  return count;
}

/** Makes this the audit that the next one compares with. What could not be looked at carries over. */
export function remember(last: EarlierAudit, site: SiteView, table: FindingTable, tables: AuditTables): void {
  const { idOf, index, sawAllLinks } = site;
  for (const finding of table.missingOf(last.findings()))
    if (outcomeOf(finding, site) !== 'unknown') last.removeFinding(finding);
  for (const finding of table.all()) last.putFinding(finding);

  for (const url of last.indexableUrls()) {
    const id = idOf(url) ?? 0;
    const mayBeIndexable = index.has(id, MARK.known)
      ? ['indexable', 'unchecked'].includes(index.standingOf(id))
      : !sawAllLinks;
    if (!mayBeIndexable) last.removeIndexable(url);
  }
  for (const [id, path] of tables.paths())
    if (index.standingOf(id) === 'indexable') last.putIndexable(site.site.publicBase + path);
}

export interface EarlierRun {
  audit: EarlierAudit;
  auditedAt: string;
  isBaseline: boolean;
}

/** What an audit is compared with: the `--baseline`, or else the site's last audit if it has had one. */
export function earlierRunOf(
  baseline: Baseline | undefined,
  last: EarlierAudit,
  trend: TrendPoint[],
): EarlierRun | undefined {
  if (baseline) return { audit: baseline.audit, auditedAt: baseline.auditedAt, isBaseline: true };
  const lastAt = trend.at(-1)?.at;
  return lastAt === undefined ? undefined : { audit: last, auditedAt: lastAt, isBaseline: false };
}
