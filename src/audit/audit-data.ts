// Runs the rules over a site, and gathers what the reports need.
import type { AuditData, AuditSummary, Cause, Finding, Severity } from '../model/audit.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import type { FindingTable } from '../store/finding-table.ts';
import { findFaults, wasLookedAt } from './findings.ts';
import type { SiteView } from './rule.ts';
import { diagnose, summarise } from './summary.ts';

export interface AuditInputs {
  view: SiteView;
  tables: AuditTables;
  findingTable: FindingTable;
  complete: boolean;
  notes: string[];
  /** Absent in a site's first audit. */
  lastAuditMs?: number;
}

const sum = (causes: Cause[], key: 'count' | 'newCount'): number =>
  causes.reduce((total, each) => total + each[key], 0);

export function runRules({ view, tables, findingTable, complete, notes, lastAuditMs }: AuditInputs): AuditData {
  const base = view.site.publicBase;
  const causes = findFaults(view, findingTable, lastAuditMs !== undefined);
  const fixed = findingTable.findFixed((finding) => wasLookedAt(finding, view));
  function* findings(): Generator<Finding> {
    for (const { id, fix } of causes) yield* findingTable.ofCause(id, fix);
  }
  const countOf = (severity: Severity): number =>
    sum(
      causes.filter((cause) => cause.severity === severity),
      'count',
    );
  const totals = summarise(view, findings());
  const summary: AuditSummary = {
    version: 1,
    site: base,
    complete,
    auditedAt: new Date(view.nowMs).toISOString(),
    diagnosis: diagnose(totals.counts),
    ...totals,
    findingCounts: { error: countOf('error'), warning: countOf('warning'), info: countOf('info') },
    causes,
    notes,
  };
  if (lastAuditMs !== undefined)
    summary.sinceLast = { auditedAt: new Date(lastAuditMs).toISOString(), new: sum(causes, 'newCount'), fixed };
  function* pages(): ReturnType<AuditData['pages']> {
    for (const page of tables.pages(base)) {
      const engine = { indexable: page.indexable, reason: page.reason, evidence: page.evidence };
      yield {
        ...page,
        standing: page.indexable ? 'indexable' : 'lost',
        wanted: page.inSitemap,
        engines: { googlebot: engine, bingbot: engine },
        words: null,
        similarTo: null,
        linkScore: null,
        clicks: null,
        lastmod: null,
        dateSource: null,
        target: null,
      };
    }
  }
  function* linkers(): ReturnType<AuditData['linkers']> {
    for (const { url } of tables.pages(base)) yield { url, total: 0, links: [] };
  }
  return {
    summary,
    findings,
    pages,
    linkers,
    links: () => [],
    folders: () => [],
    noLongerIndexable: () => [],
    fixed: () => findingTable.fixed(),
  };
}
