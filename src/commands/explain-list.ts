// `sitetrawl explain --list`: explains every URL of a file, and writes explain.csv.
import { addressOn } from '../audit/explain/explainer.ts';
import { followList } from '../audit/explain/follow-list.ts';
import { withRedirectIssues } from '../audit/explain/redirect-issues.ts';
import { addSuggestions } from '../audit/explain/suggestions.ts';
import { type Context, createReporter } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { ExplainedList } from '../model/explanation.ts';
import { prepareExplainCsv, writeExplainCsv } from '../report/explain-csv.ts';
import type { ExplainSettings } from '../settings/explain-options.ts';
import type { Input } from '../sitemap/write/inputs.ts';
import { planExplain, siteOf, withOrigins } from './explain.ts';
import { remarkOnFolder } from './folder-site.ts';

export { readUrlList } from '../audit/explain/url-list.ts';

export interface ListJob {
  urls: URL[];
  /** The address or the folder of the site that the credentials are for, when that is known. */
  site?: string;
  out: string;
  /** What the URLs were read from. */
  input: Input;
}

export async function runExplainList(
  { urls: listed, site, out, input }: ListJob,
  settings: ExplainSettings,
  context: Context,
): Promise<ExplainedList> {
  if (settings.google)
    throw usageError('--google does not work with --list. For many pages, run sitetrawl audit URL --google.');
  const reporter = createReporter(context);
  const { warn, warnings } = reporter;
  const plan = site === undefined ? undefined : await planExplain(site, settings, context);
  if (!plan && (settings.auth !== undefined || settings.header.length > 0)) {
    const advice = 'Name the site that they are for: sitetrawl explain URL --list FILE';
    warn(`The list has several origins, so --auth and --header were sent to none. ${advice}`);
  }
  if (plan) remarkOnFolder(plan, reporter);
  const ownSite = plan && siteOf(plan);
  const urls = ownSite ? listed.map((url) => addressOn(ownSite, url)) : listed;
  const named = new Set(urls.map(({ origin }) => origin));
  if (ownSite) named.add(ownSite.origin);
  const file = prepareExplainCsv(out, [input]);

  const results = await withOrigins(plan, named, settings, context, async (origins) => {
    const followed = await followList(origins, urls, settings.concurrency, context.onProgress);
    await addSuggestions(followed, context.signal, ownSite && (await origins.at(ownSite.origin)));
    for (const error of origins.errors()) warn(error);
    return followed.map(({ explanation }) => explanation);
  });
  const rows = withRedirectIssues(results, plan?.folder ? plan.seed.pathname : '/');
  await writeExplainCsv(file, rows);
  return { results: rows, files: [file], warnings };
}
