// Gives each dead URL the live page that it could redirect to.
import { indexablePagesOf, type TitledPath } from '../../store/open-record.ts';
import { closestPaths } from './closest-page.ts';
import { explainOn, type FollowedUrl, type Stop } from './explainer.ts';
import type { Origin } from './origins.ts';
import { siteNamesIn } from './page-words.ts';

function titledPathOf({ origin, url }: Stop): TitledPath {
  const path = origin.live.site.pathOf(url);
  const { stored, crawled } = origin.records.historyOf(path);
  return { path, title: stored?.record?.title ?? crawled?.record?.title };
}

async function suggestOn(origin: Origin, dead: FollowedUrl[]): Promise<void> {
  const { site } = origin.live;
  // A redirect to a general error page says nothing of what was asked for, so the first URL is compared first.
  const wanted = dead.flatMap(({ first, last }) => [titledPathOf(first), titledPathOf(last)]);
  const [latest] = origin.records.latestFirst();
  const paths = latest?.read((record) => {
    const home = record.urlAt(record.lastAccepted()?.seeds.at(-1) ?? '/');
    return closestPaths(wanted, indexablePagesOf(record), siteNamesIn(home?.title));
  });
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
export async function addSuggestions(followed: FollowedUrl[], ownSite?: Origin): Promise<void> {
  const deadByOrigin = new Map<Origin, FollowedUrl[]>();
  for (const each of followed.filter(({ explanation }) => explanation.final.reason === 'not-found')) {
    const origin = [each.last.origin, each.first.origin, ownSite].find((one) => one?.records.latestFirst().length);
    if (!origin) continue;
    const dead = deadByOrigin.get(origin) ?? [];
    dead.push(each);
    deadByOrigin.set(origin, dead);
  }
  for (const [origin, dead] of deadByOrigin) await suggestOn(origin, dead);
}
