// Turns an answer that is not the page into a failure as it arrives, so that the crawl treats it like any other.

import { decodeBlocks } from '../../model/blocks.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Visitor } from '../../model/visit.ts';
import { knownPageOf } from '../../store/known-pages.ts';
import type { Store } from '../../store/store.ts';
import { doubtAnswer, mayBeSuspect } from '../../verdict/doubt/suspect-answers.ts';
import type { CrawlPlan } from '../plan.ts';
import { withImpossibleId } from '../sampling/probes.ts';

/** A block page or a cached error lacks the site's navigation. */
const MIN_SITE_LINKS = 5;
const SAME_AS_NO_ID = 'HTTP 200, with the same page that the site gives for an id that cannot exist';

export function withDoubt(visit: Visitor, origin: string, store: Store, plan: CrawlPlan): Visitor {
  const isTrusting = plan.isForced || plan.folder !== undefined;
  const missingPage = store.get('missingPage') ?? undefined;
  const lastBase = store.runs.lastAccepted()?.base;
  // Nothing is known of the pages on a first run, nor at another address. There the guard decides.
  const isSameSite = lastBase !== undefined && (plan.address.publicUrl !== undefined || lastBase === origin);
  if (!plan.knownPageAt && !isSameSite) return visit;

  /** The fingerprint of the answer for each impossible id. */
  const errorPages = new Map<string, Promise<string | undefined>>();

  return async (task, cookie, onDownloaded) => {
    const result = await visit(task, cookie, onDownloaded);
    const { page, blocks = '', links = [], waitedMs, clockLeadMs } = result;
    if (page.kind === 'unchanged' || !mayBeSuspect(page) || !store.db.isOpen) return result;
    const path = task.url.slice(origin.length);
    const answer = { url: task.url, page, blocks: () => decodeBlocks(blocks), hasLinks: links.length > 0 };
    const context = { nowMs: Date.now(), isTrusting, missingPage };
    // An audit has its own record besides that of the crawls. An answer that either has come to accept is the page.
    const doubts = [plan.knownPageAt?.(path), knownPageOf(store.db, store.urls.find(path))]
      .filter((known) => known?.content?.fingerprint !== undefined)
      .map((known) => doubtAnswer(answer, known, context));
    const [failure] = doubts;
    if (!failure || !doubts.every(Boolean)) return result;
    // A deleted item is short and nameless too, but the site says the same of any id that it lacks.
    const impossible = links.length >= MIN_SITE_LINKS ? withImpossibleId(path) : undefined;
    if (page.kind === 'document' && impossible !== undefined) {
      const ask = async (): Promise<string | undefined> => {
        const other = (await visit({ url: (origin + impossible) as PageUrl }, cookie)).page;
        return other.kind === 'document' ? other.fingerprint : undefined;
      };
      if (!errorPages.has(impossible)) errorPages.set(impossible, ask());
      if ((await errorPages.get(impossible)) === page.fingerprint)
        return { ...result, page: { ...page, errorTitle: SAME_AS_NO_ID } };
    }
    return { page: failure, waitedMs, clockLeadMs };
  };
}
