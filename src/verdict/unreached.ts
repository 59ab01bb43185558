import type { SkipCause, SkippedPage } from '../model/page.ts';
import { targetOf } from '../store/packed-links.ts';
import type { Store } from '../store/store.ts';

const USERS_CAUSES: SkipCause[] = ['filter', 'max-depth', 'max-pages'];

/** The pages that the last run reached only through what the user's filters and limits now keep out. */
export function findBehindSkips(store: Store, isReached: (id: number) => boolean): Map<number, SkippedPage> {
  const behind = new Map<number, SkippedPage>();
  const followFrom = (id: number, page: SkippedPage): void => {
    for (const target of store.visits.storedLinksOf(id).map(targetOf)) {
      if (!isReached(target) && !behind.has(target)) behind.set(target, page);
    }
  };
  for (const { id, page } of store.visits.skipped()) {
    if (page.kind === 'skipped' && USERS_CAUSES.includes(page.cause)) {
      followFrom(id, { ...page, evidence: `reached only through a page that is left out (${page.evidence})` });
    }
  }
  // A Map's iterator also visits what is added on the way.
  for (const [id, page] of behind) followFrom(id, page);
  return behind;
}
