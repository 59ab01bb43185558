// Gives each dead URL the live page that it could redirect to.

import { setImmediate } from 'node:timers/promises';
import type { Explanation } from '../../model/explanation.ts';
import type { OpenRecord, TitledPath } from '../../store/open-record.ts';
import { ClosestPages } from './closest-page.ts';
import { explainOn, type FollowedUrl, type Place } from './explainer.ts';
import type { Origin } from './origins.ts';
import { siteNamesIn } from './page-words.ts';

/** Their words take more memory than all else that is kept of them, so more than this take another pass over the site. */
const DEAD_PER_PASS = 10_000;

function titledPathOf({ origin, url }: Place): TitledPath {
  const path = origin.live.site.pathOf(url);
  const { stored, crawled } = origin.records.historyOf(path);
  return { path, title: stored?.record?.title ?? crawled?.record?.title };
}

async function closestPathsIn(record: OpenRecord, dead: TitledPath[], signal: AbortSignal | undefined) {
  const home = record.read((site) => site.urlAt(site.lastAccepted()?.seeds.at(-1) ?? '/'));
  const deadPaths = new Set(dead.map(({ path }) => path));
  const paths: (string | undefined)[] = [];
  for (let from = 0; from < dead.length; from += DEAD_PER_PASS) {
    const closest = new ClosestPages(dead.slice(from, from + DEAD_PER_PASS), siteNamesIn(home?.title));
    for (const pages of record.indexablePages()) {
      for (const page of pages) if (!deadPaths.has(page.path)) closest.add(page);
      // A large site takes seconds, in which Ctrl-C must still be heard.
      await setImmediate(undefined, { signal });
    }
    paths.push(...closest.paths());
  }
  return paths;
}

async function suggestOn(origin: Origin, dead: FollowedUrl[], signal: AbortSignal | undefined): Promise<void> {
  const { site } = origin.live;
  // A redirect to a general error page says nothing of what was asked for, so the first URL is compared first.
  const wanted = dead.flatMap(({ first, last }) => (first === last ? [first] : [first, last])).map(titledPathOf);
  const [latest] = origin.records.latestFirst();
  const paths = latest && (await closestPathsIn(latest, wanted, signal));
  const askers = new Map<string, Explanation[]>();
  let at = 0;
  for (const { first, last, explanation } of dead) {
    const [ofFirst, ofLast] = [paths?.[at++], first === last ? undefined : paths?.[at++]];
    const path = ofFirst ?? ofLast;
    if (path === undefined) continue;
    const explanations = askers.get(path) ?? [];
    askers.set(path, explanations);
    explanations.push(explanation);
  }
  const rest = askers.entries();
  const checkRest = async (): Promise<void> => {
    for (const [path, explanations] of rest) {
      // The state may be older than the relaunch.
      const suggested = (await explainOn(origin, site.at(path))).explanation;
      if (suggested.indexable) for (const explanation of explanations) explanation.suggestion = suggested.url;
    }
  };
  await Promise.all(Array.from({ length: origin.plan.requests.concurrency }, checkRest));
}

/** Looks in the state of the site where a URL ends, or else of the one where it starts, or else of `ownSite`. */
export async function addSuggestions(
  followed: FollowedUrl[],
  signal: AbortSignal | undefined,
  ownSite?: Origin,
): Promise<void> {
  const deadByOrigin = new Map<Origin, FollowedUrl[]>();
  for (const each of followed.filter(({ explanation }) => explanation.final.reason === 'not-found')) {
    const origin = [each.last.origin, each.first.origin, ownSite].find((one) => one?.records.latestFirst().length);
    if (!origin) continue;
    const dead = deadByOrigin.get(origin) ?? [];
    dead.push(each);
    deadByOrigin.set(origin, dead);
  }
  for (const [origin, dead] of deadByOrigin) await suggestOn(origin, dead, signal);
}
