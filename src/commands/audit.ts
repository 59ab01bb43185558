// The stages of an audit: external files, crawl, sitemaps, verdicts, rules, reports.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { type ExternalEvidence, readConsoleFiles, readLogFiles } from '../audit/external-files.ts';
import { findFaults, wasLookedAt } from '../audit/findings.ts';
import type { SiteView } from '../audit/rule.ts';
import { isAbsent } from '../audit/rules/sitemap-files.ts';
import { viewSite } from '../audit/site-view.ts';
import { readPublishedSitemaps } from '../audit/sitemaps.ts';
import { diagnose, summarise } from '../audit/summary.ts';
import { type Crawl, crawlSite } from '../crawl/crawl-site.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import type { AuditData, AuditSummary, Finding } from '../model/audit.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import type { DocumentPage } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import { writeReports } from '../report/write-reports.ts';
import type { AuditSettings } from '../settings/options.ts';
import { checkOutFolder } from '../sitemap/write/staging.ts';
import { AuditTables } from '../store/audit-tables.ts';
import { ExternalTable } from '../store/external-table.ts';
import { FindingTable } from '../store/finding-table.ts';
import { AUDIT_STATE, siteFolderOf, withSiteLock, withStore } from '../store/site-state.ts';
import type { Store } from '../store/store.ts';
import { Site } from '../url/site.ts';
import type { Oddities } from '../verdict/crawl-issues.ts';
import { warningsFor } from '../verdict/warnings.ts';
import { planCrawl } from './plan.ts';

export interface AuditRun {
  plan: CrawlPlan;
  settings: AuditSettings;
  context: Context;
  reporter: Reporter;
}

/** Asks for a URL that cannot exist, to learn what the site's soft 404 looks like. */
async function probeMissingPage(
  { site, fetcher, robots }: Crawl,
  ignoreRobots: boolean,
): Promise<DocumentPage | undefined> {
  const url = site.at(`/${ROBOTS_TOKEN}-no-such-page-${randomBytes(6).toString('hex')}`);
  if (!ignoreRobots && !robots.rules.isAllowed(url, ROBOTS_TOKEN)) return undefined;
  const { page } = await fetcher.ask({ url });
  return page.kind === 'document' ? page : undefined;
}

function notesOn(view: SiteView, oddities: Oddities, { robots }: Crawl): string[] {
  const notes = warningsFor(oddities);
  if (robots.fault) notes.push('robots.txt could not be read, so its rules were not judged.');
  if (!view.sawAllLinks) notes.push('Some links may have gone unseen, so no page is called an orphan.');
  if (!view.knowsPublishedEntries && !view.sitemaps.every(isAbsent)) {
    const cause = view.sitemaps.every(({ readWhole }) => readWhole)
      ? 'list no URL of this site'
      : 'could not be read whole';
    notes.push(`The sitemaps ${cause}, so no page is said to be missing from them.`);
  }
  if (view.missingPage)
    notes.push('The site answers 200 for a URL that cannot exist, so a broken link shows only as a soft 404.');
  return notes;
}

async function runStages(
  store: Store,
  findingTable: FindingTable,
  { plan, settings, context, reporter }: AuditRun,
): Promise<AuditData> {
  const [tables, externalRecords] = [new AuditTables(store.db), new ExternalTable(store.db)];
  const external: ExternalEvidence = { externalScope: {}, notes: [] };
  const seedSite = new Site({ ...plan.address, origin: plan.seed.origin });
  await readConsoleFiles(settings.gsc, seedSite, externalRecords, external);
  await readLogFiles(settings.accessLog, seedSite, externalRecords, external, context.signal);

  const crawled = await crawlSite(plan, store, context, reporter, async (crawl) => {
    const sitemaps = await readPublishedSitemaps(crawl, tables);
    await crawl.crawler.drain();
    return { crawl, sitemaps, missingPage: await probeMissingPage(crawl, settings.ignoreRobots) };
  });
  const { view, oddities } = viewSite({
    ...crawled,
    store,
    tables,
    externalRecords,
    externalScope: external.externalScope,
  });
  const base = view.site.publicBase;

  if (settings.google) {
    const [{ withInspector }, { joinGoogle }] = await Promise.all([
      import('../publish/engines/google/inspector.ts'),
      import('../audit/google.ts'),
    ]);
    const folder = siteFolderOf(plan.seed, settings, context.env);
    external.notes.push(
      ...(await withInspector(folder, settings, context, reporter, (inspector) =>
        joinGoogle(view, externalRecords, inspector, reporter),
      )),
    );
  }

  const last = store.get('accepted');
  const causes = findFaults(view, findingTable, last !== undefined);
  const fixed = findingTable.settle((finding) => wasLookedAt(finding, view));
  function* findings(): Generator<Finding> {
    for (const { id, fix } of causes) yield* findingTable.ofCause(id, fix);
  }
  const total = (key: 'count' | 'newCount', severity?: string): number =>
    causes.reduce((sum, cause) => sum + (severity === undefined || cause.severity === severity ? cause[key] : 0), 0);
  const totals = summarise(view, findings());
  const summary: AuditSummary = {
    ...{ version: 1, site: base, complete: oddities.complete, auditedAt: new Date(view.nowMs).toISOString() },
    diagnosis: diagnose(totals.counts),
    ...totals,
    findingCounts: { error: total('count', 'error'), warning: total('count', 'warning'), info: total('count', 'info') },
    causes,
    notes: [...notesOn(view, oddities, crawled.crawl), ...external.notes],
    sinceLast: last && { auditedAt: new Date(last.atMs).toISOString(), new: total('newCount'), fixed },
  };
  return { summary, findings, pages: () => tables.pages(base), fixed: () => findingTable.fixed() };
}

/** Audits one site, writes the reports, and gives what `use` makes of the result. */
export async function runAudit<Result>(
  url: string,
  settings: AuditSettings,
  context: Context,
  use: (data: AuditData, files: string[], warnings: string[]) => Result | Promise<Result>,
): Promise<Result> {
  const plan = await planCrawl(url, { ...settings, fromSitemap: true }, context, { extras: ['details', 'alternates'] });
  const reporter = createReporter(context);
  const folder = siteFolderOf(plan.seed, settings, context.env);
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  checkOutFolder(settings.out);

  const work = async (store: Store): Promise<Result> => {
    const findingTable = new FindingTable(store.db);
    const data = await runStages(store, findingTable, { plan, settings, context, reporter });
    const result = await use(data, await writeReports(data, settings.out), reporter.warnings);
    findingTable.remember();
    // An audit looks at every page afresh, so it keeps its verdicts but no pages.
    store.visits.clear();
    const { maxDepth, maxPages } = settings;
    store.accept('', { atMs: Date.parse(data.summary.auditedAt), base: data.summary.site, maxDepth, maxPages });
    return result;
  };
  const locked = (): Promise<Result> =>
    withSiteLock(folder, () => withStore(join(folder, AUDIT_STATE), reporter, work));
  return interruptible(context, locked, 'Stopped. The next audit resumes from here.');
}
