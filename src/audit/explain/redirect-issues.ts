// What is wrong with a list's redirects, though they end at pages that can be indexed.
import { type ExplainedRow, type Explanation, REDIRECT_ISSUES, type RedirectIssue } from '../../model/explanation.ts';
import { pathOf } from '../../url/normalise.ts';
import { isSameHost } from '../../url/site.ts';
import { MIN_SENT_HOME } from '../redirects.ts';
import { isHomeAlias, isSentHome } from '../sent-home.ts';

const TEMPORARY_STATUSES = [302, 303, 307];

/** `arrivals` is how many rows of the list are redirected to the same page. */
function issuesOf({ url, redirects, final }: Explanation, arrivals: number, basePath: string): RedirectIssue[] {
  const from = pathOf(url);
  // One section may move to the root of a host of its own.
  const mayBeHome = arrivals > 1 || isSameHost(new URL(url), new URL(final.url));
  const found: Record<RedirectIssue, boolean> = {
    'home-page': mayBeHome && isSentHome(from, pathOf(final.url), basePath, arrivals >= MIN_SENT_HOME),
    // A home page rightly picks a language for each visit.
    temporary: !isHomeAlias(from, basePath) && redirects.some(({ status }) => TEMPORARY_STATUSES.includes(status)),
    chain: redirects.length > 1,
  };
  return REDIRECT_ISSUES.filter((issue) => found[issue]);
}

/** `basePath` is the path that the site is published under. */
export function withRedirectIssues(results: Explanation[], basePath: string): ExplainedRow[] {
  const endsAtPage = ({ redirects, finalEngines }: Explanation): boolean =>
    redirects.length > 0 && finalEngines.googlebot.indexable;
  const arrivals = new Map<string, number>();
  for (const { final } of results.filter(endsAtPage)) arrivals.set(final.url, (arrivals.get(final.url) ?? 0) + 1);
  return results.map((result) =>
    Object.assign(result, {
      redirectIssues: endsAtPage(result) ? issuesOf(result, arrivals.get(result.final.url) ?? 0, basePath) : [],
    }),
  );
}
