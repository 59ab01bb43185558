// One URL's verdict: checked live, and joined to what the site's state knows.
import { join } from 'node:path';
import { checksOf, fixFor, type Hearing, verdictFromPast, withEnginesInMind } from '../audit/explain/checks.ts';
import { skip } from '../crawl/admission.ts';
import { type CrawlPlan, setupOf } from '../crawl/plan.ts';
import { type Connection, withConnection } from '../fetch/connection.ts';
import { PageFetcher } from '../fetch/page-fetcher.ts';
import { obeyRobots } from '../fetch/robots-file.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import type { Explanation } from '../model/explanation.ts';
import { MAX_REDIRECTS } from '../model/limits.ts';
import type { Page, PageUrl } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import { describeRule } from '../robots/rules.ts';
import type { ExplainSettings } from '../settings/options.ts';
import { readUrlPast, type UrlPast } from '../store/site-record.ts';
import { AUDIT_STATE, SITEMAP_STATE, siteFolderOf } from '../store/site-state.ts';
import { createFilters } from '../url/filters.ts';
import { Site } from '../url/site.ts';
import { shorterVariantsOf } from '../verdict/duplicates.ts';
import { type Court, judge } from '../verdict/page-verdict.ts';
import { planCrawl } from './plan.ts';

/** Fetches the URL, and the few others that its verdict depends on. */
async function hear(plan: CrawlPlan, connection: Connection, reporter: Reporter): Promise<Hearing> {
  const parseOptions = { ...plan.parseOptions, site: { ...plan.address, origin: plan.seed.origin } };
  const site = new Site(parseOptions.site);
  const robotsFile = await obeyRobots(connection, plan.scope.ignoreRobots, reporter);
  const robots = robotsFile.rules;
  const visitor = await plan.openVisitor(setupOf(parseOptions, plan.scope, robotsFile), connection, reporter);
  const fetcher = new PageFetcher(visitor.visit, connection.request, plan.requests.retries);
  const pages = new Map<PageUrl, Page>();

  const fetchPage = async (url: PageUrl): Promise<Page> => {
    const decision = plan.scope.ignoreRobots ? undefined : robots.decide(url, ROBOTS_TOKEN);
    const answer =
      decision?.allowed === false ? { page: skip('robots', describeRule(decision)) } : await fetcher.ask({ url });
    connection.signal.throwIfAborted();
    pages.set(url, answer.page as Page);
    for (const again of ('askAgain' in answer && answer.askAgain) || []) pages.delete(again);
    return answer.page as Page;
  };
  /** Follows redirects and canonicals. Passing a cookie gate forgets the pages that must be asked again. */
  const fetchTrail = async (first: PageUrl): Promise<Page> => {
    let url: PageUrl | undefined = first;
    for (let hops = 0; url && !pages.has(url) && hops <= 2 * MAX_REDIRECTS; hops++) {
      const page = await fetchPage(url);
      if (page.kind === 'redirect') url = page.target;
      else url = page.kind === 'document' && page.canonical?.onSite ? (page.canonical.url as PageUrl) : undefined;
    }
    return pages.get(first) ?? fetchPage(first);
  };

  try {
    const url = site.own(plan.seed) ?? site.at('/');
    const page = await fetchTrail(url);
    const court: Court = {
      site,
      filters: createFilters(plan.scope),
      nowMs: Date.now(),
      pageAt: (other) => pages.get(other),
      originalOf: () => undefined,
    };
    for (const other of page.kind === 'document'
      ? shorterVariantsOf(site.pathOf(url)).map((path) => site.at(path))
      : []) {
      const twin = pages.get(other) ?? (await fetchPage(other));
      const isSame = twin.kind === 'document' && page.kind === 'document' && twin.bodyHash === page.bodyHash;
      if (isSame && !judge(other, twin, court))
        return { url, page, robots, court: { ...court, originalOf: () => other } };
    }
    return { url, page, robots, court };
  } finally {
    await visitor.close();
  }
}

function historyOf(past: UrlPast | undefined): Explanation['history'] {
  if (!past?.entry) return null;
  const { reason = null, content } = past.entry;
  const timeOf = (timeMs: number): string => new Date(timeMs).toISOString();
  const dates = {
    lastmod: content?.lastmod ?? null,
    firstSeen: content ? timeOf(content.firstSeenMs) : null,
    changes: (content?.changesMs ?? []).map(timeOf),
  };
  return { crawledAt: timeOf(past.atMs), listed: reason === null, reason, ...dates };
}

export async function runExplain(typed: string, settings: ExplainSettings, context: Context): Promise<Explanation> {
  const plan = await planCrawl(typed, settings, context, { extras: ['details'] });
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  const listen = (connection: Connection): Promise<Hearing> => hear(plan, connection, createReporter(context));
  const hearing = await interruptible(context, () =>
    withConnection(plan.seed.origin, plan.requests, context.signal, listen),
  );
  const { url, page, court } = hearing;
  const { site } = court;

  const folder = siteFolderOf(plan.seed, settings, context.env);
  const [crawled, audited] = [SITEMAP_STATE, AUDIT_STATE].map((name) =>
    readUrlPast(join(folder, name), site.pathOf(url)),
  );
  const past = audited && audited.atMs > (crawled?.atMs ?? 0) ? audited : crawled;
  const verdict = withEnginesInMind(judge(url, page, court), hearing) ?? verdictFromPast(past);
  const checks = checksOf({ ...hearing, past }, verdict);
  const remarks = checks.filter(({ outcome }) => outcome === 'warn').map(({ detail }) => detail);
  const explanation = {
    url: site.publicUrlOf(url),
    indexable: verdict === undefined,
    reason: verdict?.reason ?? null,
    evidence: verdict?.evidence ?? ['HTTP 200, allowed, indexable and canonical', ...remarks].join('; '),
    fix: fixFor(verdict, hearing),
    path: past?.way.map((path) => site.publicBase + path) ?? [],
    checks,
    history: historyOf(crawled),
  };
  if (!settings.google) return explanation;
  const { withGoogleVerdict } = await import('../audit/explain/google.ts');
  return interruptible(context, () => withGoogleVerdict(explanation, site.publicBase, folder, settings, context));
}
