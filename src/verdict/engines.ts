// What robots.txt and robots tags say to Googlebot and Bingbot, which may differ from what they say to us.

import type { EngineVerdict, EngineVerdicts } from '../model/audit.ts';
import { type Directive, directiveFor } from '../model/directive.ts';
import { ENGINES, type Engine } from '../model/evidence.ts';
import type { PageUrl } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Audience } from '../model/reasons.ts';
import { type Checks, checkFor, type Verdict, verdictFor } from '../model/verdict.ts';
import { describeRule, type Robots } from '../robots/rules.ts';

export interface Ban {
  /** Such as "Googlebot: robots.txt line 2, ...". */
  evidence: string;
  bindsAll: boolean;
}

export const audienceOf = (engine: Engine): Audience => engine.toLowerCase() as Audience;

function banOf(sourceFor: (engine: Audience) => string | undefined): Ban | undefined {
  const sources = ENGINES.map((engine) => sourceFor(audienceOf(engine)));
  if (sources.every((source) => source === undefined)) return undefined;
  const bindsAll = !sources.includes(undefined);
  if (new Set(sources).size === 1) return { evidence: `${ENGINES.join(' and ')}: ${sources[0]}`, bindsAll };
  return {
    evidence: ENGINES.flatMap((engine, index) => (sources[index] ? `${engine}: ${sources[index]}` : [])).join('; '),
    bindsAll,
  };
}

/** What a URL's checks hold against the engines for one reason. */
export const banIn = (checks: Checks, reason: 'blocked-by-robots' | 'noindex'): Ban | undefined =>
  checks.length === 0 ? undefined : banOf((engine) => checkFor(checks, engine, reason)?.evidence);

/** The evidence of a rule that is for sitetrawl and for neither engine, if the URL is left out by one. */
export function banOnUsAlone(checks: Checks, reason: 'blocked-by-robots' | 'noindex'): string | undefined {
  const ours = banIn(checks, reason) ? undefined : checkFor(checks, 'sitemap', reason);
  return ours && `${ROBOTS_TOKEN} only, not Googlebot or Bingbot: ${ours.evidence}`;
}

// These two are for what has no checks of its own, such as a script or a page on another host.
export const robotsBan = (url: PageUrl, robots: Robots): Ban | undefined =>
  banOf((token) => {
    const decision = robots.decide(url, token);
    return decision.allowed ? undefined : describeRule(decision);
  });

export const noindexBan = (directives: Directive[] | undefined, nowMs: number): Ban | undefined =>
  directives && banOf((token) => directiveFor(directives, 'noindex', token, nowMs)?.source);

export const asEngineVerdict = (verdict: Verdict | undefined): EngineVerdict => ({
  indexable: verdict === undefined,
  reason: verdict?.reason ?? null,
  evidence: verdict?.evidence ?? null,
});

export const engineVerdictsOf = (checks: Checks): EngineVerdicts => ({
  googlebot: asEngineVerdict(verdictFor(checks, 'googlebot')),
  bingbot: asEngineVerdict(verdictFor(checks, 'bingbot')),
});
