// The stages of an audit, in order: external files, crawl, sitemaps, verdicts, rules, reports.
import { runRules } from '../audit/audit-data.ts';
import { type ExternalEvidence, readConsoleFiles, readLogFiles } from '../audit/external-files.ts';
import { notesOn } from '../audit/notes.ts';
import { viewSite } from '../audit/site-view.ts';
import { readPublishedSitemaps } from '../audit/sitemaps.ts';
import { crawlSite, factsOfCrawl } from '../crawl/crawl-site.ts';
import { probeMissingPage } from '../crawl/missing-page-probe.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import type { AuditData } from '../model/audit.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import type { Reporter } from '../model/result.ts';
import { writeReports } from '../report/write-reports.ts';
import type { AuditSettings } from '../settings/audit-options.ts';
import { checkOutFolder } from '../sitemap/write/staging.ts';
import { AuditTables } from '../store/audit-tables.ts';
import { ExternalTable } from '../store/external-table.ts';
import { FindingTable } from '../store/finding-table.ts';
import { withSiteLock, withStore } from '../store/site-state.ts';
import { auditFileOf, inheritSharedAudit, siteFolderOf } from '../store/state-files.ts';
import type { Store } from '../store/store.ts';
import { Site } from '../url/site.ts';
import { isComplete } from '../verdict/coverage.ts';
import { decideVerdicts } from '../verdict/decide.ts';
import { policyOf } from '../verdict/policy.ts';
import { runRecordOf, runSettingsOf } from '../verdict/run-record.ts';
import { planCrawl } from './plan.ts';

interface AuditRun {
  plan: CrawlPlan;
  settings: AuditSettings;
  context: Context;
  reporter: Reporter & { warnings: string[] };
  /** Where the site's state is. */
  folder: string;
}

/** Reads the audit while its store is open. */
type AuditReader<Result> = (data: AuditData, files: string[], warnings: string[]) => Result | Promise<Result>;

async function runStages<Result>(store: Store, run: AuditRun, read: AuditReader<Result>): Promise<Result> {
  const { plan, settings, context, reporter, folder } = run;
  const tables = new AuditTables(store.db);
  const findingTable = new FindingTable(store.db);
  const externalRecords = new ExternalTable(store.db);
  const external: ExternalEvidence = { externalScope: {}, notes: [] };
  const seedSite = new Site({ ...plan.address, origin: plan.seed.origin });
  await readConsoleFiles(settings, seedSite, externalRecords, external, reporter);
  await readLogFiles(settings.accessLog, seedSite, externalRecords, external, context.signal);

  const crawled = await crawlSite(plan, store, context, reporter, async (crawl) => {
    const sitemaps = await readPublishedSitemaps(crawl, tables);
    await crawl.crawler.drain();
    const missingPage = await probeMissingPage(crawl, settings.ignoreRobots);
    return { facts: factsOfCrawl(crawl, store), sitemaps, missingPage, wasRobotsRead: !crawl.robots.fault };
  });

  const { facts } = crawled;
  const lastRun = store.runs.lastAccepted();
  const policy = policyOf(settings);
  const verdict = decideVerdicts(facts, lastRun, policy, (row) => store.verdicts.put(row));
  const { coverage } = verdict;
  const view = viewSite({
    ...crawled,
    store,
    coverage,
    tables,
    externalRecords,
    externalScope: external.externalScope,
  });

  if (settings.google) {
    const { withInspector } = await import('../publish/engines/google/inspector.ts');
    const { joinGoogle } = await import('../audit/google.ts');
    const notes = await withInspector(folder, settings, context, reporter, (inspector) =>
      joinGoogle(view, externalRecords, inspector, reporter),
    );
    external.notes.push(...notes);
  }

  const data = runRules({
    view,
    tables,
    findingTable,
    complete: isComplete(coverage),
    notes: [...notesOn(view, verdict.issues, crawled.wasRobotsRead), ...external.notes],
    lastAuditMs: lastRun?.atMs,
  });
  const result = await read(data, await writeReports(data, settings.out), reporter.warnings);
  findingTable.remember();
  // No parse key is given, since the next audit must download every page again.
  store.accept(runRecordOf('accepted', facts.nowMs, verdict), runSettingsOf(facts, policy));
  return result;
}

/** Audits one site, writes the reports, and gives what `read` makes of the result. */
export async function runAudit<Result>(
  url: string,
  settings: AuditSettings,
  context: Context,
  read: AuditReader<Result>,
): Promise<Result> {
  const plan = await planCrawl(url, { ...settings, fromSitemap: true }, context, { extras: ['details', 'alternates'] });
  const reporter = createReporter(context);
  const folder = siteFolderOf(plan.seed, settings, context.env);
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  checkOutFolder(settings.out);

  const file = auditFileOf(folder, plan.seed, settings.publicUrl);
  const work = (): Promise<Result> => {
    inheritSharedAudit(file);
    return withStore(file, reporter, (store) => runStages(store, { plan, settings, context, reporter, folder }, read));
  };
  return interruptible(context, () => withSiteLock(folder, work), 'Stopped. The next audit resumes from here.');
}
