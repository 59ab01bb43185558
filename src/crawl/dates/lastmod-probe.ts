// A date within seconds of the request comes from a file that was just saved, or from a script that prints the
// time. Asking again tells which.
import { setTimeout as sleep } from 'node:timers/promises';
import type { PageFetcher } from '../../fetch/page-fetcher.ts';
import { type DateField, dateKindOf } from '../../model/page.ts';
import type { VisitedPage } from '../../store/visit-table.ts';
import type { Site } from '../../url/site.ts';

const CLOCK_MOVED_MS = 1100;
const FIELDS: DateField[] = ['ownDate', 'headerDate'];

/** Asks again for one page of each kind of recent date, and gives the kinds whose date stayed the same. */
export async function findSteadyDateKinds(
  site: Site,
  recentlyDated: Iterable<VisitedPage>,
  fetcher: PageFetcher,
  signal: AbortSignal,
): Promise<string[]> {
  const probed = new Set<string>();
  const steady: string[] = [];
  for (const { path, page } of recentlyDated) {
    if (page.kind !== 'document') continue;
    const fields = FIELDS.filter((field) => page[field]?.trust === 'recent' && !probed.has(dateKindOf(page, field)));
    if (fields.length === 0) continue;
    const waitMs = Math.min(CLOCK_MOVED_MS, Math.max(0, page.fetchedAtMs + CLOCK_MOVED_MS - Date.now()));
    await sleep(waitMs, undefined, { signal });
    const again = (await fetcher.fetch({ url: site.at(path) })).page;
    signal.throwIfAborted();
    for (const field of fields) {
      probed.add(dateKindOf(page, field));
      if (again.kind === 'document' && again[field]?.value === page[field]?.value) steady.push(dateKindOf(page, field));
    }
  }
  return steady;
}
