// Gives each dead URL the live page that it could redirect to.
import { setImmediate } from 'node:timers/promises';
import type { OpenRecord, TitledPath } from '../../store/open-record.ts';
import { ClosestPages } from './closest-page.ts';
import { explainOn, type FollowedUrl, type RedirectHop } from './explainer.ts';
import type { Origin } from './origins.ts';
import { siteNamesIn } from './page-words.ts';

function titledPathOf({ origin, url }: RedirectHop): TitledPath {
  const path = origin.live.site.pathOf(url);
  const { stored, crawled } = origin.records.historyOf(path);
  return { path, title: stored?.record?.title ?? crawled?.record?.title };
}

async function closestPathsIn(record: OpenRecord, dead: TitledPath[], signal: AbortSignal | undefined) {
  const home = record.read((site) => site.urlAt(site.lastAccepted()?.seeds.at(-1) ?? '/'));
  const closest = new ClosestPages(dead, siteNamesIn(home?.title));
  for (const pages of record.indexablePages()) {
    for (const page of pages) closest.add(page);
    // A large site takes seconds, in which Ctrl-C must still be heard.
    await setImmediate(undefined, { signal });
  }
  return closest.paths();
}

async function suggestOn(origin: Origin, dead: FollowedUrl[], signal: AbortSignal | undefined): Promise<void> {
  const { site } = origin.live;
  // A redirect to a general error page says nothing of what was asked for, so the first URL is compared first.
  const wanted = dead.flatMap(({ first, last }) => [titledPathOf(first), titledPathOf(last)]);
  const [latest] = origin.records.latestFirst();
  const paths = latest && (await closestPathsIn(latest, wanted, signal));
  await Promise.all(
    dead.map(async ({ explanation }, at) => {
      const path = paths?.[2 * at] ?? paths?.[2 * at + 1];
      if (path === undefined) return;
      // The state may be older than the relaunch.
      const suggested = (await explainOn(origin, site.at(path))).explanation;
      if (suggested.indexable) explanation.suggestion = suggested.url;
    }),
  );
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
