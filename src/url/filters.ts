import { firstMatch } from './pattern.ts';

export interface FilterPatterns {
  include: readonly string[];
  exclude: readonly string[];
  unlisted: readonly string[];
  keep?: readonly string[];
}

/** The user's own filters. Each function gives the flag that rules a path out, if one does. */
export interface Filters {
  reasonNotToFetch(path: string): string | undefined;
  reasonNotToList(path: string): string | undefined;
  /** `--keep` says that it is a page, whatever sitetrawl would infer. */
  isKept(path: string): boolean;
}

export function createFilters({ include, exclude, unlisted, keep = [] }: FilterPatterns): Filters {
  const included = firstMatch(include);
  const excluded = firstMatch(exclude);
  const kept = firstMatch(keep);
  const leftUnlisted = firstMatch(unlisted);
  const reasonNotToFetch = (path: string): string | undefined => {
    const pattern = excluded(path);
    if (pattern !== undefined) return `matches --exclude ${pattern}`;
    return include.length > 0 && included(path) === undefined
      ? `matches no --include (${include.join(', ')})`
      : undefined;
  };
  return {
    reasonNotToFetch,
    isKept: (path) => keep.length > 0 && kept(path) !== undefined,
    reasonNotToList(path) {
      const pattern = leftUnlisted(path);
      return pattern === undefined ? reasonNotToFetch(path) : `matches --unlisted ${pattern}`;
    },
  };
}
