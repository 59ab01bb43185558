// `sitetrawl explain`: checks one URL live, and joins that to what the site's record knows.
import { join } from 'node:path';
import { explanationOf, type LiveFacts } from '../audit/explain/explanation.ts';
import { fetchLivePages } from '../audit/explain/live.ts';
import { mostReliable, readStoredUrl } from '../audit/explain/stored.ts';
import { admissionRulesOf } from '../crawl/admission.ts';
import { setupOf } from '../crawl/plan.ts';
import { type Connection, withConnection } from '../fetch/connection.ts';
import { PageFetcher } from '../fetch/page-fetcher.ts';
import { obeyRobots } from '../fetch/robots-file.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import type { Explanation } from '../model/explanation.ts';
import type { ExplainSettings } from '../settings/explain-options.ts';
import { readRecord } from '../store/site-record.ts';
import { auditFileOf, SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import { Site } from '../url/site.ts';
import { shorterVariantsOf } from '../verdict/duplicates.ts';
import { policyOf } from '../verdict/policy.ts';
import { planCrawl } from './plan.ts';

export async function runExplain(typed: string, settings: ExplainSettings, context: Context): Promise<Explanation> {
  const plan = await planCrawl(typed, settings, context, { extras: ['details'] });
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  const reporter = createReporter(context);
  const parseOptions = { ...plan.parseOptions, site: { ...plan.address, origin: plan.seed.origin } };
  const site = new Site(parseOptions.site);
  const url = site.own(plan.seed) ?? site.at('/');
  const path = site.pathOf(url);

  const folder = siteFolderOf(plan.seed, settings, context.env);
  const crawled = readRecord(join(folder, SITEMAP_STATE), (record) => readStoredUrl(record, path));
  const audited = readRecord(auditFileOf(folder, plan.seed, settings.publicUrl), (record) =>
    readStoredUrl(record, path),
  );
  const stored = mostReliable(crawled, audited);

  async function checkLive(connection: Connection): Promise<LiveFacts> {
    const robots = await obeyRobots(connection, plan.scope.ignoreRobots, reporter);
    const visitor = await plan.openVisitor(setupOf(parseOptions, plan.scope, robots), connection, reporter);
    try {
      const pages = await fetchLivePages(url, stored?.possibleOriginals ?? shorterVariantsOf(path), {
        site,
        fetcher: new PageFetcher(visitor.visit, connection.request, plan.requests.retries),
        rules: admissionRulesOf(plan.scope, robots.rules),
        seeds: stored?.run.seeds ?? [],
        signal: connection.signal,
      });
      return { site, robots: robots.rules, pages, nowMs: Date.now() };
    } finally {
      await visitor.close();
    }
  }
  const live = await interruptible(context, () =>
    withConnection(site.origin, plan.requests, context.signal, checkLive),
  );

  const explanation = explanationOf(url, live, policyOf(plan.scope), { stored, crawled });
  if (!settings.google) return explanation;
  const { withGoogleVerdict } = await import('../audit/explain/google.ts');
  return interruptible(context, () => withGoogleVerdict(explanation, site.publicBase, folder, settings, context));
}
