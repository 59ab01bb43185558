// Gives every URL its verdict and date, and counts what changed.

import type { Crawl } from '../crawl/crawl-site.ts';
import type { RecentDateJudge } from '../crawl/lastmod-probe.ts';
import { DEFAULT_MAX_DEPTH, DEFAULT_MAX_PAGES } from '../model/limits.ts';
import type { SkipCause, SkippedPage } from '../model/page.ts';
import type { Verdict } from '../model/verdict.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { entrySettingsFor } from '../sitemap/write/listed-entries.ts';
import type { Store } from '../store/store.ts';
import type { Case, Change } from '../store/verdict-table.ts';
import { createCourt } from './context.ts';
import { Oddities } from './crawl-issues.ts';
import { type Outcome, rule } from './entry.ts';
import { ReasonTally } from './tally.ts';
import { findBehindSkips } from './unreached.ts';

export interface Judgement {
  counts: Record<'listed' | Change | 'kept' | 'published' | 'listedBefore', number>;
  leftOut: ReasonTally;
  /** The published URLs that would go, other than by the user's own choice. */
  lost: ReasonTally;
  oddities: Oddities;
}

/** A URL that has gone keeps its date for this many runs, in case it comes back. */
const RUNS_REMEMBERED = 3;
const UNLINKED: Verdict = { reason: 'unlinked', evidence: 'no followed link leads to it' };

/** The causes for which the user answers: a filter, or a limit that is newly set or lowered. */
function chosenCauses(store: Store, settings: CrawlSettings): Set<SkipCause | undefined> {
  const { maxDepth = DEFAULT_MAX_DEPTH, maxPages = DEFAULT_MAX_PAGES } = store.get('accepted') ?? {};
  const causes = new Set<SkipCause | undefined>(['filter']);
  if (settings.maxDepth < maxDepth) causes.add('max-depth');
  if (settings.maxPages < maxPages) causes.add('max-pages');
  return causes;
}

export function judgeSite(
  store: Store,
  crawl: Crawl,
  settings: CrawlSettings,
  believesRecent: RecentDateJudge,
): Judgement {
  const { site, filters } = crawl;
  const { graph } = crawl.crawler;
  const court = createCourt(store, crawl, Date.now());
  const hasHistory = store.get('accepted')?.base === site.publicBase;
  const behindSkips = findBehindSkips(store, (id) => graph.isReached(id));
  const chosen = chosenCauses(store, settings);
  const settingsFor = entrySettingsFor(settings);
  const counts = { listed: 0, added: 0, changed: 0, removed: 0, kept: 0, published: 0, listedBefore: 0 };
  const [leftOut, lost, oddities] = [new ReasonTally(), new ReasonTally(), new Oddities()];
  // With no history, nothing shows what lay behind a limit, so a new limit answers for all that was not reached.
  const limitHit = hasHistory ? undefined : firstChosenLimit(store, chosen);

  /** What of the user's own making keeps out a URL that the crawl never came to. */
  const skipOf = ({ id, path }: Case): SkippedPage | undefined => {
    const filter =
      filters.againstListing(path) ??
      (site.parse(site.at(path)) === site.at(path) ? undefined : 'has a parameter named by --ignore-param');
    return filter === undefined
      ? (behindSkips.get(id) ?? limitHit)
      : { kind: 'skipped', cause: 'filter', evidence: filter };
  };

  for (const each of store.verdicts.cases()) {
    const { id, path, past, published } = each;
    const wasListed = hasHistory ? past?.listed === true : published !== undefined;
    const missedRuns = each.page ? 0 : (past?.missedRuns ?? 0) + 1;
    if (missedRuns > RUNS_REMEMBERED && !published) continue;

    const page = each.page ?? skipOf(each);
    const history = {
      content: past?.content,
      hasEntry: wasListed || published !== undefined,
      publishedLastmod: published?.lastmod,
    };
    const outcome: Outcome = page
      ? rule(site.at(path), page, history, court, believesRecent)
      : { verdict: UNLINKED, content: past?.content };
    const { verdict, content } = outcome;
    const change = changeOf(outcome, wasListed);
    const lastmod = { auto: content?.lastmod, header: outcome.headerDate, none: undefined }[settingsFor(path).lastmod];
    const [depth, parent, inbound] = [graph.depthOf(id), graph.parentOf(id), graph.inboundOf(id)];
    store.verdicts.put({ id, verdict, content, change, lastmod, missedRuns, depth, parent, inbound });

    if (change) counts[change]++;
    if (wasListed) counts.listedBefore++;
    if (published) counts.published++;
    if (outcome.kept) counts.kept++;
    if (each.page) oddities.note(site.publicBase + path, each.page);
    if (!verdict) {
      counts.listed++;
      continue;
    }
    if (each.page || history.hasEntry) leftOut.add(site.publicBase + path, verdict);
    const isChosen = (page?.kind === 'skipped' && chosen.has(page.cause)) || filters.againstListing(path) !== undefined;
    if (published && !isChosen) lost.add(site.publicBase + path, verdict);
  }
  return { counts, leftOut, lost, oddities };
}

function firstChosenLimit(store: Store, chosen: Set<SkipCause | undefined>): SkippedPage | undefined {
  for (const { page } of store.visits.skipped()) {
    if (page.kind === 'skipped' && page.cause !== 'filter' && chosen.has(page.cause)) return page;
  }
  return undefined;
}

function changeOf({ verdict, contentChanged }: Outcome, wasListed: boolean): Change | undefined {
  if (verdict) return wasListed ? 'removed' : undefined;
  if (!wasListed) return 'added';
  return contentChanged ? 'changed' : undefined;
}
