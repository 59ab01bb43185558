// What robots.txt and robots tags say to Googlebot and Bingbot, which may differ from what they say to us.
import type { EngineVerdict, EngineVerdicts } from '../model/audit.ts';
import { type Directive, directiveFor } from '../model/directive.ts';
import { ENGINES } from '../model/evidence.ts';
import type { Page, PageUrl } from '../model/page.ts';
import type { Verdict } from '../model/verdict.ts';
import { describeRule, type Robots } from '../robots/rules.ts';

export interface Ban {
  /** Such as "Googlebot: robots.txt line 2, ...". */
  evidence: string;
  bindsAll: boolean;
}

function banOf(sourceFor: (token: string) => string | undefined): Ban | undefined {
  const sources = ENGINES.map((engine) => sourceFor(engine.toLowerCase()));
  if (sources.every((source) => source === undefined)) return undefined;
  const bindsAll = !sources.includes(undefined);
  if (new Set(sources).size === 1) return { evidence: `${ENGINES.join(' and ')}: ${sources[0]}`, bindsAll };
  return {
    evidence: ENGINES.flatMap((engine, index) => (sources[index] ? `${engine}: ${sources[index]}` : [])).join('; '),
    bindsAll,
  };
}

export const robotsBan = (url: PageUrl, robots: Robots): Ban | undefined =>
  banOf((token) => {
    const decision = robots.decide(url, token);
    return decision.allowed ? undefined : describeRule(decision);
  });

export const noindexBan = (directives: Directive[] | undefined, nowMs: number): Ban | undefined =>
  directives && banOf((token) => directiveFor(directives, 'noindex', token, nowMs)?.source);

/** One URL's facts, and the verdict on it by the rules that bind sitetrawl. */
export interface JudgedUrl {
  url: PageUrl;
  page: Page;
  verdict?: Verdict;
}

function verdictFor(
  token: string,
  { url, page, verdict }: JudgedUrl,
  robots: Robots,
  nowMs: number,
): Verdict | undefined {
  const decision = robots.decide(url, token);
  if (!decision.allowed) return { reason: 'blocked-by-robots', evidence: describeRule(decision) };
  if (verdict?.reason === 'blocked-by-robots')
    return { reason: 'not-checked', evidence: `robots.txt keeps only sitetrawl out: ${verdict.evidence}` };
  if (page.kind !== 'document' || verdict?.reason === 'not-found') return verdict;

  const noindex = directiveFor(page.directives, 'noindex', token, nowMs);
  if (noindex) return { reason: 'noindex', evidence: noindex.source };
  // A noindex for sitetrawl alone, or the user's own filter, means nothing to an engine.
  if (verdict?.reason === 'noindex' && page.canonical)
    return { reason: 'non-canonical', evidence: page.canonical.source };
  return verdict?.reason === 'noindex' || verdict?.reason === 'excluded' ? undefined : verdict;
}

export const asEngineVerdict = (verdict: Verdict | undefined): EngineVerdict => ({
  indexable: verdict === undefined,
  reason: verdict?.reason ?? null,
  evidence: verdict?.evidence ?? null,
});

/** The verdict on one URL for each engine, by the robots rules that bind that engine. */
export const engineVerdictsOf = (judged: JudgedUrl, robots: Robots, nowMs: number): EngineVerdicts => ({
  googlebot: asEngineVerdict(verdictFor('googlebot', judged, robots, nowMs)),
  bingbot: asEngineVerdict(verdictFor('bingbot', judged, robots, nowMs)),
});
