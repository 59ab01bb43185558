// What robots.txt and robots tags say to Googlebot and Bingbot, which may differ from what they say to us.
import { ENGINES } from '../model/evidence.ts';
import { type Directive, directiveFor, type PageUrl } from '../model/page.ts';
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
