// An audit's steps around a crawl: before it, inside it, and after its verdicts. The crawl may be the sitemap's.
import { runRules, trendPointOf } from '../audit/audit-data.ts';
import { remember } from '../audit/changes/compare.ts';
import { notesOn } from '../audit/notes.ts';
import { asGooglebot, compareAsGooglebot } from '../audit/requests/compare-as.ts';
import { checkSisterHosts } from '../audit/requests/sister-hosts.ts';
import { readPublishedSitemaps } from '../audit/requests/sitemaps.ts';
import type { Comparison, SitemapFile, SiteView } from '../audit/rule.ts';
import { viewSite } from '../audit/site-view.ts';
import { type OpenAudit, openAudit } from '../audit/start.ts';
import type { Crawl } from '../crawl/crawl-site.ts';
import { planLocalVisits } from '../crawl/local-visits.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import type { AuditData } from '../model/audit.ts';
import type { Context } from '../model/context.ts';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { Reporter } from '../model/result.ts';
import type { Inspector } from '../publish/engines/google/inspector.ts';
import { writeReports } from '../report/write-reports.ts';
import type { FindingSettings } from '../settings/audit-options.ts';
import type { VisitSettings } from '../settings/options.ts';
import { ContentTable } from '../store/audit-content.ts';
import { EarlierAudit, readTrend, writeTrend } from '../store/audit-history.ts';
import { LinkTable } from '../store/audit-links.ts';
import { FindingTable } from '../store/finding-table.ts';
import type { Store } from '../store/store.ts';
import { createFilters } from '../url/filters.ts';
import type { SiteFacts } from '../verdict/context.ts';
import { isComplete } from '../verdict/coverage.ts';
import type { SiteVerdict } from '../verdict/decide.ts';

export interface AuditRun {
  plan: CrawlPlan;
  settings: FindingSettings & Omit<VisitSettings, 'fromSitemap'>;
  context: Context;
  reporter: Reporter;
  /** Where the site's state is. */
  folder: string;
}

export type StartedAudit = AuditRun & OpenAudit;

export interface AuditRequests {
  sitemaps: SitemapFile[];
  comparison?: Comparison;
  wasRobotsRead: boolean;
}

export interface AuditOutput {
  facts: SiteFacts;
  /** Of the pass over `facts`, whose rows are in the crawl's store. */
  verdict: SiteVerdict;
  /** The audit's own state file, which may be the crawl's store. The caller commits it. */
  history: Store;
  out: string;
}

/** Checks the options and reads the user's files, before any request. */
export async function startAudit(store: Store, run: AuditRun): Promise<StartedAudit> {
  const { plan, settings, context, reporter } = run;
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  return { ...run, ...(await openAudit(store, plan, settings, context, reporter)) };
}

async function askGoogle(
  { folder, settings, context, reporter, notes }: StartedAudit,
  ask: (google: typeof import('../audit/google.ts'), inspector: Inspector) => Promise<string[]>,
): Promise<void> {
  if (!settings.google) return;
  const { withInspector } = await import('../publish/engines/google/inspector.ts');
  const google = await import('../audit/google.ts');
  const added = await withInspector(folder, settings, context, reporter, (inspector) => ask(google, inspector));
  for (const note of added) if (!notes.includes(note)) notes.push(note);
}

async function compareAsEngine(
  crawl: Crawl,
  { store, plan, settings, context, reporter }: StartedAudit,
): Promise<Comparison> {
  const requests = asGooglebot(plan.requests);
  const openVisitor = await planLocalVisits({ ...settings, fromSitemap: false }, requests, context);
  return compareAsGooglebot(crawl, store, { ...plan, requests, openVisitor }, reporter);
}

/** Makes the requests that only an audit needs. Call it inside the crawl, after the crawl's own last request. */
export async function makeAuditRequests(crawl: Crawl, audit: StartedAudit): Promise<AuditRequests> {
  const { store, plan, settings, reporter, externalRecords } = audit;
  const { site, crawler, connection } = crawl;

  const seedPath = plan.seed.pathname === '/' ? '/' : store.urls.pathOf(crawler.seedChain.at(-1) ?? 0);
  const sitemaps = await readPublishedSitemaps(crawl, audit.tables, seedPath);
  await crawler.drain();
  await askGoogle(audit, (google, inspector) => google.joinPerformance(site, audit, inspector, reporter));
  for (const path of externalRecords.consolePaths())
    if (site.at(path).length <= MAX_URL_LENGTH) crawler.addUnlinked(site.at(path));
  await crawler.drain();

  const comparison = settings.compareAs && (await compareAsEngine(crawl, audit));
  const sisterCheck = {
    hosts: settings.checkHosts,
    table: audit.sisterTable,
    requests: { ...plan.requests, openClient: undefined },
    signal: connection.signal,
    reporter,
  };
  audit.notes.push(...(await checkSisterHosts(sisterCheck)));
  return {
    sitemaps,
    comparison,
    wasRobotsRead: !crawl.robots.error,
  };
}

async function earlierAuditOf(
  { baseline, store }: StartedAudit,
  view: SiteView,
  last: EarlierAudit,
  lastAt: string | undefined,
) {
  if (!baseline) return lastAt === undefined ? undefined : { audit: last, auditedAt: lastAt, isBaseline: false };
  const audit = new EarlierAudit(store.db, 'baseline');
  await baseline.load(audit, view.site.publicBase);
  return { audit, auditedAt: baseline.auditedAt, isBaseline: true };
}

/**
 * Runs the rules, writes the reports, and notes the findings for the next audit. Call it after the verdict pass and
 * before the crawl's store accepts or discards its visits: `data` can be read until then.
 */
export async function writeAudit(
  audit: StartedAudit,
  requests: AuditRequests,
  { facts, verdict, history, out }: AuditOutput,
): Promise<{ data: AuditData; files: string[] }> {
  const { store, tables, settings, reporter, sisterTable } = audit;
  const contentTable = new ContentTable(store.db);
  const linkTable = new LinkTable(store.db);
  const findingTable = new FindingTable(store.db);
  const sisters = { hosts: settings.checkHosts, pageAt: (url: string) => sisterTable.pageAt(url) };
  const view = viewSite({
    ...audit,
    ...requests,
    facts,
    coverage: verdict.coverage,
    contentTable,
    linkTable,
    sisters,
    isFolder: audit.plan.folder !== undefined,
    filters: createFilters(audit.plan.scope),
  });
  await askGoogle(audit, (google, inspector) =>
    google.joinInspections(view, audit.externalRecords, inspector, reporter),
  );

  const last = new EarlierAudit(history.db, 'last');
  const trend = readTrend(history.db);
  // A file that a release without the trend wrote has only the time of its run.
  const lastRunMs = history.runs.lastAccepted()?.atMs;
  const lastAt = trend.at(-1)?.at ?? (lastRunMs === undefined ? undefined : new Date(lastRunMs).toISOString());
  const data = runRules({
    store,
    tables,
    contentTable,
    linkTable,
    findingTable,
    view,
    trend,
    ignores: audit.ignores,
    complete: isComplete(verdict.coverage),
    notes: [...notesOn(view, verdict.issues, requests.wasRobotsRead), ...audit.notes],
    allLinks: settings.allLinks,
    ignoredParams: settings.ignoreParam,
    earlier: await earlierAuditOf(audit, view, last, lastAt),
  });
  if (settings.failOnNew && !data.summary.sinceLast)
    reporter.warn(
      'There is no earlier audit to compare with, so --fail-on-new finds nothing new. Give --baseline FILE.',
    );
  const files = await writeReports(data, out);
  remember(last, view, findingTable, tables);
  writeTrend(history.db, [...trend, trendPointOf(data.summary)]);
  return { data, files };
}
