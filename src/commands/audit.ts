// The `audit` command: a crawl of its own, in the audit's state file, with the audit's steps around it.
import { join } from 'node:path';
import { crawlSite } from '../crawl/crawl-site.ts';
import { finishFacts, readSiteDates } from '../crawl/follow-ups.ts';
import type { AuditData } from '../model/audit.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import { AUDIT_EXTRAS } from '../model/page.ts';
import type { AuditSettings } from '../settings/audit-options.ts';
import { checkOutFolder } from '../sitemap/write/staging.ts';
import { recordedDates } from '../store/recorded-dates.ts';
import { readRecord } from '../store/site-record.ts';
import { withSiteLock, withStore } from '../store/site-state.ts';
import { auditFileOf, inheritSharedAudit, SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import type { Store } from '../store/store.ts';
import { decideVerdicts } from '../verdict/decide.ts';
import { policyOf } from '../verdict/policy.ts';
import { runRecordOf, runSettingsOf } from '../verdict/run-record.ts';
import { type AuditRun, makeAuditRequests, type StartedAudit, startAudit, writeAudit } from './audit-steps.ts';
import { hintAtBareFolder, hintAtLinksOut, settingsForSource } from './folder-site.ts';
import { planCrawl } from './plan.ts';

/** Reads the audit while its store is open. */
type AuditReader<Result> = (data: AuditData, files: string[], warnings: string[]) => Result | Promise<Result>;

/** The report shows the dates that are in the site's sitemap, where sitetrawl keeps one. */
function copySitemapDates({ folder, store, tables }: StartedAudit, base: string): void {
  readRecord(join(folder, SITEMAP_STATE), (record) => {
    if (record.lastAccepted()?.base !== base) return;
    for (const [path, lastmod, source] of recordedDates(record)) {
      const id = store.urls.find(path);
      if (id !== undefined) tables.addRecordedDate(id, lastmod, source);
    }
  });
}

async function runStages<Result>(
  store: Store,
  run: AuditRun & { settings: AuditSettings },
  read: (data: AuditData, files: string[]) => Result | Promise<Result>,
): Promise<Result> {
  const { plan, settings, context, reporter } = run;
  const audit = await startAudit(store, run);
  const { facts, requests } = await crawlSite(plan, store, context, reporter, async (crawl) => {
    const requests = await makeAuditRequests(crawl, audit);
    await crawl.crawler.retryUnchecked();
    await readSiteDates(crawl, reporter);
    return { facts: await finishFacts(crawl, true), requests };
  });

  const policy = policyOf(settings);
  const verdict = decideVerdicts(facts, store.runs.lastAccepted(), policy, (row) => store.verdicts.put(row));
  copySitemapDates(audit, facts.site.publicBase);
  const { data, files } = await writeAudit(audit, requests, { facts, verdict, history: store, out: settings.out });
  const result = await read(data, files);
  // No parse key is given, since the next audit must download every page again.
  store.accept(runRecordOf('accepted', facts.nowMs, verdict), runSettingsOf(facts, policy, verdict));
  return result;
}

/** Audits one site, writes the reports, and gives what `read` makes of the result. */
export async function runAudit<Result>(
  url: string,
  given: AuditSettings,
  context: Context,
  read: AuditReader<Result>,
): Promise<Result> {
  const reporter = createReporter(context);
  hintAtBareFolder(url, given, reporter);
  const plan = await planCrawl(url, { ...given, fromSitemap: true }, context, { extras: AUDIT_EXTRAS });
  const settings = settingsForSource(url, given);
  const folder = siteFolderOf(plan.seed, given, context.env);
  hintAtLinksOut(plan, reporter);
  checkOutFolder(settings.out);

  const run = { plan, settings, context, reporter, folder };
  const file = auditFileOf(folder, plan.folder ? 'folder' : plan.seed, settings.publicUrl);
  const work = (): Promise<Result> => {
    inheritSharedAudit(file);
    return withStore(file, reporter, (store) =>
      runStages(store, run, (data, files) => read(data, files, reporter.warnings)),
    );
  };
  return interruptible(context, () => withSiteLock(folder, work), 'Stopped. The next audit resumes from here.');
}
