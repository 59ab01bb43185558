// The audit's first step, before any request: its tables, and the files that the user gave.

import type { CrawlPlan } from '../crawl/plan.ts';
import type { Context } from '../model/context.ts';
import type { Reporter } from '../model/result.ts';
import type { FindingSettings } from '../settings/audit-options.ts';
import type { VisitSettings } from '../settings/options.ts';
import { AuditTables } from '../store/audit-tables.ts';
import { ExternalTable } from '../store/external-table.ts';
import { SisterTable } from '../store/sister-table.ts';
import type { Store } from '../store/store.ts';
import { Site } from '../url/site.ts';
import type { Baseline } from './changes/baseline.ts';
import { type ExternalEvidence, readConsoleFiles, readingFile, readLogFiles } from './external-files.ts';
import { IgnoreList } from './ignore.ts';

export interface AuditRun {
  plan: CrawlPlan;
  settings: FindingSettings & Omit<VisitSettings, 'fromSitemap'>;
  context: Context;
  reporter: Reporter;
  /** Where the site's state is. */
  folder: string;
}

/** An audit that has begun. Its tables are temporary ones in `store`, which may be the audit's own or the sitemap's. */
export interface StartedAudit extends AuditRun, ExternalEvidence {
  store: Store;
  tables: AuditTables;
  externalRecords: ExternalTable;
  sisterTable: SisterTable;
  ignores: IgnoreList;
  baseline?: Baseline;
}

/** Checks the options and reads the user's files. */
export async function startAudit(store: Store, run: AuditRun): Promise<StartedAudit> {
  const { plan, settings, context, reporter } = run;
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  const audit: StartedAudit = {
    ...run,
    store,
    tables: new AuditTables(store.db),
    externalRecords: new ExternalTable(store.db),
    sisterTable: new SisterTable(store.db),
    ignores: new IgnoreList(settings.ignore),
    externalScope: {},
    notes: [],
  };
  const { baseline } = settings;
  if (baseline !== undefined) {
    const { openBaseline } = await import('./changes/baseline.ts');
    audit.baseline = await readingFile('--baseline', baseline, () => openBaseline(baseline, store.db));
    if (!audit.baseline.hasPages)
      reporter.warn(`--baseline ${baseline} has no list of pages, so no page can be found lost. Save a fresh one.`);
  }
  const site = new Site({ ...plan.address, origin: plan.seed.origin });
  await readConsoleFiles(settings, site, audit.externalRecords, audit, reporter);
  await readLogFiles(settings.accessLog, site, audit.externalRecords, audit, context.signal);
  return audit;
}
