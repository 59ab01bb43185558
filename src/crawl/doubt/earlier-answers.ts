// A resumed run builds on the answers of an earlier one, which may have met a bad night, or may meet one itself.

import { isUnchecked, missingStatusOf, suspicionOf } from '../../model/answers.ts';
import { decodeBlocks, keepsContent } from '../../model/blocks.ts';
import { SitetrawlError } from '../../model/errors.ts';
import type { DocumentPage, PageUrl } from '../../model/page.ts';
import type { Visit, Visitor } from '../../model/visit.ts';
import { knownPageOf } from '../../store/known-pages.ts';
import type { Store } from '../../store/store.ts';
import type { VisitedPage } from '../../store/visit-table.ts';
import { hasLostText } from '../../verdict/doubt/suspect-answers.ts';

const signalsOf = (page: DocumentPage | undefined): string =>
  JSON.stringify([page?.directives, page?.canonical?.url, page?.errorTitle]);

function mayCostEntry({ id, page }: VisitedPage, store: Store, copies: Set<number>): boolean {
  const { facts } = store;
  const known = knownPageOf(store.db, id);
  // With no state, the old sitemap may have an entry for it.
  if (!known) return missingStatusOf(page) !== undefined;
  if (!known.listed && !known.document) return false;
  if (page.kind !== 'document' || signalsOf(page) !== signalsOf(known.document)) return true;
  const isNew = known.listed && !keepsContent(known.blocks, facts.blocksOf(id));
  if (isNew && (copies.has(id) || page.purpose || page.fingerprint === store.get('missingPage')?.fingerprint))
    return true;
  const links = new Set(facts.linksOf(id));
  const lost = [...facts.previousLinksOf(id)].filter((target) => !links.has(target));
  return lost.length > 0 && facts.countListedChildren(id, lost) > 0;
}

/**
 * Forgets the answers that could take a page out of the sitemap, so that they are asked for again, and gives their ids.
 * Those in `askedTwice` stand, or a crawl that takes many runs would never end.
 */
export function forgetCostlyAnswers(store: Store, askedTwice: Set<number>): number[] {
  const copies = new Set([...store.facts.groupsWithSameContent()].flat());
  const ids: number[] = [];
  for (const visited of store.visits.fresh())
    if (!askedTwice.has(visited.id) && mayCostEntry(visited, store, copies)) ids.push(visited.id);
  for (const id of ids) store.visits.remove(id);
  return ids;
}

/** Holds a resumed run back, with its work, when the seed has turned into a notice since the work began. */
export function guardEarlierWork(visit: Visitor, seed: PageUrl, seedId: number | undefined, store: Store): Visitor {
  const document = seedId === undefined ? undefined : store.visits.documentOf(seedId);
  if (seedId === undefined || !document) return visit;
  const known = { document, blocks: store.facts.blocksOf(seedId) };
  const linkCount = store.visits.linksOf(seedId).length;

  function isNotice({ page, blocks = '', links = [] }: Visit): boolean {
    if (page.kind === 'redirect') return page.status !== 301 && page.status !== 308 && !page.target;
    if (page.kind !== 'document') return page.kind !== 'unchanged' && (!isUnchecked(page) || !!suspicionOf(page));
    if (page.fingerprint === document?.fingerprint) return false;
    if (links.length === 0 && linkCount > 0) return true;
    return page.fingerprintMethod === document?.fingerprintMethod && hasLostText(page, decodeBlocks(blocks), known);
  }

  let isChecked = false;
  return async (task, cookie, onDownloaded) => {
    const result = await visit(task, cookie, onDownloaded);
    if (isChecked || task.url !== seed) return result;
    isChecked = true;
    if (!isNotice(result)) return result;
    throw new SitetrawlError(
      'held-back',
      `Held back: ${seed} is not the page that it was when this crawl began, as under a maintenance notice.\n` +
        'The old sitemap and the work so far were kept. If the change is meant, run again with --force.',
    );
  };
}
