// Facts for the verdict pass from a list in memory, for a few pages that were never stored.
import type { LinkFacts, PageFacts, UrlFacts } from '../model/facts.ts';
import type { DocumentPage } from '../model/page.ts';

export interface MemoryUrl extends Omit<UrlFacts, 'id'> {
  /** The paths that it linked to in the last accepted run. */
  previousLinks?: string[];
}

export const NO_LINK_FACTS: LinkFacts = { depthOf: () => undefined, parentOf: () => undefined, inboundOf: () => 0 };

/** A URL's id is its place in `list`, from 1. */
export function factsInMemory(list: MemoryUrl[]): PageFacts {
  const urls = list.map((url, index) => ({ ...url, id: index + 1 }));
  const ids = new Map(urls.map(({ path, id }) => [path, id]));
  const documentOf = (id: number): DocumentPage | undefined => {
    const page = urls[id - 1]?.page;
    return page?.kind === 'document' ? page : undefined;
  };
  return {
    hasOldEntries: urls.some(({ oldEntry }) => oldEntry !== undefined),
    all: () => urls,
    factsOf: (id) => urls[id - 1],
    idOf: (path) => ids.get(path),
    pathOf: (id) => urls[id - 1]?.path ?? '',
    pageOf: (id) => urls[id - 1]?.page,
    lastDocumentOf: documentOf,
    previousLinksOf: (id) => urls[id - 1]?.previousLinks?.flatMap((path) => ids.get(path) ?? []) ?? [],
    groupsWithSame(what) {
      const groups = new Map<string, number[]>();
      for (const { id } of urls) {
        const key = documentOf(id)?.[what === 'body' ? 'bodyHash' : 'fingerprint'];
        if (key !== undefined) groups.set(key, [...(groups.get(key) ?? []), id]);
      }
      return [...groups.values()].filter((group) => group.length > 1);
    },
  };
}
