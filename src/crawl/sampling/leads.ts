// Which of the URLs that are no pages are needed to reach those that are.

import { kindOf, LINK, targetOf } from '../../store/packed-links.ts';
import type { Store } from '../../store/store.ts';
import { isPageParam } from '../../url/pagination.ts';
import { paramsOf } from '../../url/params.ts';
import type { LinkGraph } from '../link-graph.ts';

export interface LeadSources {
  store: Store;
  graph: LinkGraph;
  /** The URLs that have an answer. */
  answered: number[];
  /** It is a page, or is followed for another reason. */
  isWanted(id: number): boolean;
}

const isFollowed = (link: number): boolean => kindOf(link) !== LINK.nofollow;

/**
 * The non-pages that links must pass through. Where several lead to one page, such as a list's second page and a filter
 * of that list, the one with the simplest URL gets the credit.
 */
export function findLeads({ store, graph, answered, isWanted }: LeadSources): Set<number> {
  const reached = new Uint8Array(store.urls.highestId + 1);
  const isUnreached = (id: number): boolean => !reached[id] && isWanted(id) && !graph.wasAskedDirectly(id);
  const targetsOf = (id: number): Uint32Array => store.visits.linksOf(id).filter(isFollowed).map(targetOf);
  function spreadFrom(start: number): void {
    reached[start] = 1;
    for (const queue = [start]; queue.length > 0; ) {
      for (const target of targetsOf(queue.pop() as number)) {
        if (!isUnreached(target)) continue;
        reached[target] = 1;
        queue.push(target);
      }
    }
  }
  for (const id of answered) if (graph.parentOf(id) === undefined && !reached[id]) spreadFrom(id);

  const leads = new Set<number>();
  if (!answered.some(isUnreached)) return leads;
  const others = answered
    .filter((id) => !reached[id] && !isWanted(id))
    .map((id) => {
      const path = store.urls.pathOf(id);
      return {
        id,
        path,
        params: paramsOf(path).filter((param) => !isPageParam(param)).length,
        depth: graph.depthOf(id) ?? 0,
      };
    });
  others.sort((a, b) => a.params - b.params || a.depth - b.depth || (a.path < b.path ? -1 : 1));
  for (const { id } of others) {
    if (!targetsOf(id).some(isUnreached)) continue;
    for (let step: number | undefined = id; step !== undefined && !reached[step]; step = graph.parentOf(step)) {
      if (!isWanted(step)) leads.add(step);
      spreadFrom(step);
    }
  }
  return leads;
}
