import { firstMatch } from './pattern.ts';

export interface FilterPatterns {
  include: readonly string[];
  exclude: readonly string[];
  unlisted: readonly string[];
}

/** The user's own filters. Each function gives the flag that rules a path out, if one does. */
export interface Filters {
  againstFetching(path: string): string | undefined;
  againstListing(path: string): string | undefined;
}

export function createFilters({ include, exclude, unlisted }: FilterPatterns): Filters {
  const included = firstMatch(include);
  const excluded = firstMatch(exclude);
  const leftUnlisted = firstMatch(unlisted);
  const againstFetching = (path: string): string | undefined => {
    const pattern = excluded(path);
    if (pattern !== undefined) return `matches --exclude ${pattern}`;
    return include.length > 0 && included(path) === undefined
      ? `matches no --include (${include.join(', ')})`
      : undefined;
  };
  return {
    againstFetching,
    againstListing(path) {
      const pattern = leftUnlisted(path);
      return pattern === undefined ? againstFetching(path) : `matches --unlisted ${pattern}`;
    },
  };
}
