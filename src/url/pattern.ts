import { compileRoute, ROUTE_PREFIX } from './route-pattern.ts';
import { escapeWildcards, normalisePattern } from './wildcards.ts';

export { escapeWildcards, normalisePattern };

/** Compiles a route, or a pattern as robots.txt writes them: a prefix of path and query, with `*` and a final `$`. */
export function compilePattern(pattern: string): (path: string) => boolean {
  if (pattern.startsWith(ROUTE_PREFIX)) return compileRoute(pattern.slice(ROUTE_PREFIX.length));
  const normalised = normalisePattern(pattern);
  const anchored = normalised.endsWith('$');
  const [first = '', ...rest] = (anchored ? normalised.slice(0, -1) : normalised).split('*');
  if (anchored && rest.length === 0) return (path) => escapeWildcards(path) === first;
  const suffix = anchored ? (rest.pop() ?? '') : '';
  return (written) => {
    const path = escapeWildcards(written);
    if (!path.startsWith(first)) return false;
    let position = first.length;
    for (const piece of rest) {
      const found = path.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return path.length - suffix.length >= position && path.endsWith(suffix);
  };
}

/** A function that gives the first of `patterns` to match a path. */
export function firstMatch(patterns: readonly string[]): (path: string) => string | undefined {
  const compiled = patterns.map((pattern) => ({ pattern, matches: compilePattern(pattern) }));
  return (path) => compiled.find(({ matches }) => matches(path))?.pattern;
}
