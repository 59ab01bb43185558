// A date within seconds of the request is a freshly saved file, or a script that prints the time. Asking again tells which.
import { setTimeout as sleep } from 'node:timers/promises';
import type { PageFetcher } from '../fetch/page-fetcher.ts';
import type { ClaimedDate, DocumentPage } from '../model/page.ts';
import type { Store } from '../store/store.ts';
import type { Site } from '../url/site.ts';

type DateField = 'headerDate' | 'ownDate';

/** Whether a page's recent date can be believed. */
export type RecentDateJudge = (page: DocumentPage, date: ClaimedDate) => boolean;

const CLOCK_MOVED_MS = 1100;

/** Pages of one kind come from one piece of software: static files have an ETag, and most scripts' pages have none. */
const kindOf = (page: DocumentPage, field: DateField): string =>
  `${field} ${page.type} ${page.validators?.etag !== undefined}`;

/** Asks again for one page of each kind that has a recent date. */
export async function probeRecentDates(
  site: Site,
  store: Store,
  fetcher: PageFetcher,
  signal: AbortSignal,
): Promise<RecentDateJudge> {
  const believed = new Map<string, boolean>();
  for (const { path, page } of store.visits.recentlyDated()) {
    if (page.kind !== 'document') continue;
    const fields = (['ownDate', 'headerDate'] as const).filter(
      (field) => page[field]?.trust === 'recent' && !believed.has(kindOf(page, field)),
    );
    if (fields.length === 0) continue;
    await sleep(Math.min(CLOCK_MOVED_MS, Math.max(0, page.fetchedAtMs + CLOCK_MOVED_MS - Date.now())), undefined, {
      signal,
    });
    const again = (await fetcher.ask({ url: site.at(path) })).page;
    signal.throwIfAborted();
    for (const field of fields)
      believed.set(kindOf(page, field), again.kind === 'document' && again[field]?.value === page[field]?.value);
  }
  return (page, date) => believed.get(kindOf(page, date === page.ownDate ? 'ownDate' : 'headerDate')) ?? false;
}
