// The checks that a URL fails by its own answer, by robots.txt and by the user's filters.

import { describeFailure, isUnchecked } from '../model/answers.ts';
import { directiveFor } from '../model/directive.ts';
import type { DocumentPage, Page, PageUrl, RedirectPage, SkippedPage } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import { AUDIENCES, type Audience, type Reason } from '../model/reasons.ts';
import { counted } from '../model/text.ts';
import { type Checks, checkFor, type FailedCheck, verdictFor } from '../model/verdict.ts';
import { describeRule } from '../robots/rules.ts';
import type { Site } from '../url/site.ts';
import { followCanonical } from './canonical.ts';
import type { VerdictContext } from './context.ts';

const TOKENS: Record<Audience, string> = { sitemap: ROBOTS_TOKEN, googlebot: 'googlebot', bingbot: 'bingbot' };

export function describeRedirect({ status, location, target, delaySeconds }: RedirectPage, site: Site): string {
  if (location === '') return `HTTP ${status} with no usable http(s) address`;
  const refresh = delaySeconds
    ? `a refresh after ${counted(delaySeconds, 'second')}`
    : 'an immediate refresh or a script';
  return `${status === 200 ? refresh : `HTTP ${status}`} to ${target ? site.publicUrlOf(target) : location}`;
}

/** One check for each piece of evidence, with the audiences that share it. */
function checksByAudience(reason: Reason, evidenceFor: (audience: Audience) => string | undefined): FailedCheck[] {
  const found = new Map<string, Audience[]>();
  for (const audience of AUDIENCES) {
    const evidence = evidenceFor(audience);
    if (evidence !== undefined) found.set(evidence, [...(found.get(evidence) ?? []), audience]);
  }
  return Array.from(found, ([evidence, audiences]) => ({ reason, evidence, audiences }));
}

function robotsChecks(url: PageUrl, page: Page | undefined, context: VerdictContext): FailedCheck[] {
  const { robots, obeysRobots, enginesHaveOwnRules } = context;
  // A URL that was requested has passed our own rules, and most sites have the same ones for every crawler.
  if (page && page.kind !== 'skipped' && obeysRobots && !enginesHaveOwnRules) return [];
  return checksByAudience('blocked-by-robots', (audience) => {
    if (audience === 'sitemap' && !obeysRobots) return undefined;
    if (audience === 'sitemap' && page?.kind === 'skipped' && page.cause === 'robots') return page.evidence;
    const decision = robots.decide(url, TOKENS[audience]);
    return decision.allowed ? undefined : describeRule(decision);
  });
}

/** Nothing is known of a URL that was not requested, so the reason for that concerns the engines too. */
function skipChecks({ cause, evidence }: SkippedPage, blocks: Checks): FailedCheck[] {
  if (cause === 'nofollow') return [{ reason: 'nofollow-only', evidence }];
  if (cause !== 'robots') return [{ reason: 'excluded', evidence, audiences: AUDIENCES }];
  return checksByAudience('not-checked', (audience) =>
    verdictFor(blocks, audience) ? undefined : `robots.txt keeps only sitetrawl out: ${evidence}`,
  );
}

function documentChecks(url: PageUrl, page: DocumentPage, { nowMs, pageAt }: VerdictContext): FailedCheck[] {
  const { directives, canonical, errorTitle } = page;
  const noindexFor = (audience: Audience): string | undefined =>
    directiveFor(directives, 'noindex', TOKENS[audience], nowMs)?.source;
  const checks = directives ? checksByAudience('noindex', noindexFor) : [];
  if (canonical && !followCanonical(url, page, pageAt).flaw)
    checks.push({ reason: 'non-canonical', evidence: canonical.source });
  if (errorTitle !== undefined) checks.push({ reason: 'not-found', evidence: errorTitle });
  return checks;
}

function answerChecks(url: PageUrl, page: Exclude<Page, SkippedPage>, context: VerdictContext): FailedCheck[] {
  switch (page.kind) {
    case 'document':
      return documentChecks(url, page, context);
    case 'redirect':
      return [{ reason: 'redirect', evidence: describeRedirect(page, context.site) }];
    case 'other-content': {
      const evidence = page.status === 200 ? `its type is ${page.contentType || 'not HTML'}` : `HTTP ${page.status}`;
      return [{ reason: 'not-a-page', evidence: page.evidence ?? evidence }];
    }
    default:
      return [{ evidence: describeFailure(page), reason: isUnchecked(page) ? 'not-checked' : 'not-found' }];
  }
}

/** `page` is absent for a URL that the run did not come across. */
export function pageChecks(path: string, page: Page | undefined, context: VerdictContext): FailedCheck[] {
  const url = context.site.at(path);
  const checks = robotsChecks(url, page, context);
  if (!page) return checks;
  checks.push(...(page.kind === 'skipped' ? skipChecks(page, checks) : answerChecks(url, page, context)));
  const filter = context.filters.reasonNotToList(path);
  if (filter !== undefined && !checkFor(checks, 'sitemap', 'excluded'))
    checks.push({ reason: 'excluded', evidence: filter });
  return checks;
}
