// The verdict pass. The sitemap, the audit and `explain` all take their verdicts from here.
import type { UrlFacts } from '../model/facts.ts';
import type { Page } from '../model/page.ts';
import type { AcceptedRun, Change, Coverage, IssueCount, IssueKind, VerdictRow } from '../model/record.ts';
import type { LeftOut } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import { pageLookupOf, type SiteFacts, type VerdictContext, type VerdictPolicy } from './context.ts';
import { coverageOf } from './coverage.ts';
import { CrawlIssues, issuesOf } from './crawl-issues.ts';
import { findDuplicates } from './duplicates.ts';
import { decideEntry, type Entry } from './entry.ts';
import { type Hold, ShrinkGuard, tightenedLimits } from './guard.ts';
import { pageVerdict } from './page-verdict.ts';
import { ReasonTally } from './tally.ts';
import { createUnreachedExplainer, type Unreached } from './unreached.ts';

/** What the pass decides of the site as a whole. */
export interface SiteVerdict {
  /** `kept` counts the listed pages that could not be checked. */
  counts: Record<'listed' | 'kept' | Change, number>;
  leftOut: LeftOut[];
  issues: IssueCount[];
  coverage: Coverage;
  /** Set when the shrink guard holds the run back. */
  hold?: Hold;
  /** The URL at which the seed's redirects end. */
  seed: { url: string; page?: Page; verdict?: Verdict; loops: boolean };
}

/** A URL that has gone keeps its date for this many runs, in case it comes back. */
const RUNS_REMEMBERED = 3;

interface UrlVerdict extends Partial<Unreached> {
  duplicateOf?: number;
}

function changeOf({ listed, contentChanged }: Entry, wasListed: boolean): Change | undefined {
  if (!listed) return wasListed ? 'removed' : undefined;
  if (!wasListed) return 'added';
  return contentChanged ? 'changed' : undefined;
}

class VerdictPass {
  readonly #facts: SiteFacts;
  readonly #policy: VerdictPolicy;
  readonly #context: VerdictContext;
  /** False in a first run, and after the site has moved to another address. */
  readonly #hasHistory: boolean;
  /** The gaps that the user chose, which the guard does not count as losses. */
  readonly #chosenGaps: IssueKind[];
  readonly #duplicates: Map<number, number>;
  readonly #explainUnreached: (id: number, path: string) => Unreached;
  readonly #guard: ShrinkGuard;
  readonly #counts = { listed: 0, kept: 0, added: 0, changed: 0, removed: 0 };
  readonly #leftOut = new ReasonTally();
  readonly #issues = new CrawlIssues();

  constructor(facts: SiteFacts, previousRun: AcceptedRun | undefined, policy: VerdictPolicy) {
    const { site, pages, nowMs } = facts;
    const newLimits = tightenedLimits(policy, previousRun);
    this.#facts = facts;
    this.#policy = policy;
    this.#context = { site, nowMs, filters: policy.filters, pageAt: pageLookupOf(facts) };
    this.#hasHistory = previousRun?.base === site.publicBase;
    this.#chosenGaps = ['filter', ...newLimits];
    this.#duplicates = findDuplicates(pages, this.#context);
    this.#explainUnreached = createUnreachedExplainer(facts, policy, this.#hasHistory ? [] : newLimits);
    this.#guard = new ShrinkGuard(facts);
  }

  /** Gives undefined for a URL that has been gone for so long that it is forgotten. */
  decide(url: UrlFacts): VerdictRow | undefined {
    const { id, path, page, previous, oldEntry } = url;
    const { site, robots, links } = this.#facts;
    const missedRuns = page ? 0 : (previous?.missedRuns ?? 0) + 1;
    if (missedRuns > RUNS_REMEMBERED && !oldEntry) return undefined;

    const { verdict, duplicateOf, hiddenBy } = this.#verdictOn(url);
    const wasListed = this.#hasHistory ? previous?.listed === true : oldEntry !== undefined;
    const hadEntry = wasListed || oldEntry !== undefined;
    const isFiltered = verdict !== undefined && this.#policy.filters.reasonNotToList(path) !== undefined;
    const entry = decideEntry(url, verdict, hadEntry && !isFiltered, this.#facts);
    const row: VerdictRow = {
      id,
      verdict,
      listed: entry.listed,
      title: page?.kind === 'document' ? page.title : previous?.title,
      duplicateOf,
      depth: links.depthOf(id),
      parent: links.parentOf(id),
      inbound: links.inboundOf(id),
      content: entry.content,
      missedRuns,
      change: changeOf(entry, wasListed),
      lastmod: this.#lastmodOf(path, entry),
    };

    const name = site.publicBase + path;
    const issues = page ? issuesOf(site.at(path), page, robots) : [];
    for (const issue of issues) this.#issues.add(name, issue);
    if (row.change) this.#counts[row.change]++;
    if (row.listed) this.#counts.listed++;
    if (row.listed && verdict) this.#counts.kept++;
    if (!row.listed && verdict && (page || hadEntry)) this.#leftOut.add(name, verdict);
    const gap = hiddenBy ?? issues[0]?.kind;
    this.#guard.add(url, row, isFiltered || (gap !== undefined && this.#chosenGaps.includes(gap)));
    return row;
  }

  finish(): SiteVerdict {
    const seed = this.#seed();
    if (seed.page?.kind !== 'document')
      this.#issues.add(seed.url, { kind: 'seed', evidence: seed.verdict?.evidence ?? '' });
    const issues = this.#issues.list();
    return {
      counts: this.#counts,
      leftOut: this.#leftOut.list(),
      issues,
      coverage: coverageOf(issues),
      hold: this.#guard.decide(),
      seed,
    };
  }

  #verdictOn({ id, path, page }: UrlFacts): UrlVerdict {
    if (!page) return this.#explainUnreached(id, path);
    const { site, pages } = this.#facts;
    const verdict = pageVerdict(site.at(path), page, this.#context);
    const duplicateOf = verdict ? undefined : this.#duplicates.get(id);
    if (duplicateOf === undefined) return { verdict };
    const evidence = `the same body as ${site.publicBase}${pages.pathOf(duplicateOf)}`;
    return { verdict: { reason: 'duplicate', evidence }, duplicateOf };
  }

  #lastmodOf(path: string, { content, headerDate }: Entry): string | undefined {
    const mode = this.#policy.lastmodModeOf(path);
    if (mode === 'none') return undefined;
    return mode === 'header' ? headerDate : content?.lastmod;
  }

  #seed(): SiteVerdict['seed'] {
    const { site, pages, seedChain } = this.#facts;
    const id = seedChain.at(-1) ?? 0;
    const path = pages.pathOf(id);
    const page = pages.pageOf(id);
    const loops = page?.kind === 'redirect' && new Set(seedChain).size < seedChain.length;
    return { url: site.at(path), page, verdict: this.#verdictOn({ id, path, page }).verdict, loops };
  }
}

/** Decides each URL's verdict and date. The rows go to `onVerdict` one at a time, so that memory stays flat. */
export function decideVerdicts(
  facts: SiteFacts,
  previousRun: AcceptedRun | undefined,
  policy: VerdictPolicy,
  onVerdict: (row: VerdictRow) => void,
): SiteVerdict {
  const pass = new VerdictPass(facts, previousRun, policy);
  for (const url of facts.pages.all()) {
    const row = pass.decide(url);
    if (row) onVerdict(row);
  }
  return pass.finish();
}
