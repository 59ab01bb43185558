// Which faults one page has tonight, and which of its known faults have gone. Pure.
import type { PageFault, WatchedPage } from '../../model/alert.ts';
import { directiveFor } from '../../model/directive.ts';
import { ENGINES } from '../../model/evidence.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import type { Reason } from '../../model/verdict.ts';
import { describeRule, type Robots } from '../../robots/rules.ts';
import type { Filters } from '../../url/filters.ts';
import type { Site } from '../../url/site.ts';
import { robotsBan } from '../../verdict/engines.ts';

export interface FaultContext {
  site: Site;
  filters: Filters;
  /** Absent when robots.txt could not be read, which only a run with --ignore-robots outlives. */
  robots?: Robots;
  ignoresRobots: boolean;
  nowMs: number;
}

/** The evidence for each fault. */
export type Faults = Map<PageFault, string>;

/** The faults that cannot be seen on a page with this verdict, and so stay as they were. */
const HIDDEN_FAULTS: Partial<Record<Reason, PageFault[]>> = {
  'not-checked': ['blocked', 'noindex', 'non-canonical', ...ENGINES],
  'blocked-by-robots': ['noindex', 'non-canonical', ...ENGINES],
  noindex: ['non-canonical', ...ENGINES],
};

/** Under "Disallow: /" the crawl ends at the seed, and never comes to the blocked pages behind it. */
const MAY_BE_BLOCKED: Reason[] = ['blocked-by-robots', 'not-checked', 'unlinked'];

function bansOnEngines({ path, directives }: WatchedPage, { site, robots, nowMs }: FaultContext): Faults {
  const faults: Faults = new Map();
  for (const engine of ENGINES) {
    const token = engine.toLowerCase();
    const decision = robots?.decide(site.at(path), token);
    const evidence =
      decision?.allowed === false ? describeRule(decision) : directiveFor(directives, 'noindex', token, nowMs)?.source;
    if (evidence !== undefined) faults.set(engine, evidence);
  }
  return faults;
}

function blockOf(path: string, { site, robots, ignoresRobots }: FaultContext): string | undefined {
  if (!robots || ignoresRobots) return undefined;
  const url = site.at(path);
  const decision = robots.decide(url, ROBOTS_TOKEN);
  if (decision.allowed) return undefined;
  return robotsBan(url, robots)?.evidence ?? `sitetrawl alone: ${describeRule(decision)}`;
}

export function faultsOf(page: WatchedPage, context: FaultContext): Faults {
  if (page.listed) return bansOnEngines(page, context);
  const { path, verdict } = page;
  const faults: Faults = new Map();
  if (!verdict || context.filters.reasonNotToList(path) !== undefined) return faults;
  if (verdict.reason === 'noindex' || verdict.reason === 'non-canonical') faults.set(verdict.reason, verdict.evidence);
  const block = MAY_BE_BLOCKED.includes(verdict.reason) ? blockOf(path, context) : undefined;
  if (block !== undefined) faults.set('blocked', block);
  return faults;
}

/** The known faults that the page is seen to be without. */
export function clearedFaultsOf(
  { knownFaults, verdict }: WatchedPage,
  faults: Faults,
  { robots }: FaultContext,
): PageFault[] {
  const hidden = (verdict && HIDDEN_FAULTS[verdict.reason]) ?? [];
  const unseen: readonly PageFault[] = robots ? hidden : [...hidden, ...ENGINES];
  return knownFaults.filter((fault) => !faults.has(fault) && !unseen.includes(fault));
}
