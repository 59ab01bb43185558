// Filters that pile up, as in /shop?color=red&size=9, /shop?tags=red,large, /shop/red/large or /shop/red+large.
// Only the site's other URLs tell these from ordinary ones: with either filter taken out, the URL exists too.
import { withoutQuery } from './normalise.ts';
import { isPageParam } from './pagination.ts';
import { paramsOf, withoutParams } from './params.ts';

const MAX_FILTERS = 24;
/** The listing, and two filters. */
const THREE_PARTS = /^\/[^/]+\/[^/+,]+[/+,]./;
const LIST_SEPARATOR = /(,|\+|%2C|%7C)/;
const HAS_LETTER = /[a-z%]/i;

/** `list` without each of its items in turn. */
function shorterLists(list: string): string[] {
  const parts = list.split(LIST_SEPARATOR, 2 * MAX_FILTERS);
  if (parts.length === 1) return [];
  return parts.flatMap((_, at) => (at % 2 === 0 ? parts.toSpliced(Math.max(0, at - 1), 2).join('') : []));
}

function shorterQueries(path: string): string[] {
  return paramsOf(path)
    .slice(0, MAX_FILTERS)
    .flatMap((param, at) => {
      if (isPageParam(param)) return [];
      const written = `${param.name}=${param.value}`;
      const lists = shorterLists(param.value).map((list) => path.replace(written, () => `${param.name}=${list}`));
      return lists.length > 0 ? lists : withoutParams(path, (_, index) => index === at);
    });
}

/** A filter in a path is a value, or a name and a value. A bare number is likelier to be a date or an id. */
function shorterPaths(path: string): string[] {
  if (!THREE_PARTS.test(path)) return [];
  const [, stem = '', ending = ''] = /^(.*?)(\/|\.html?)?$/.exec(path) ?? [];
  const segments = stem.split('/', MAX_FILTERS);
  const shorter = segments.flatMap((segment, at) => {
    if (at < 2 || !HAS_LETTER.test(segment)) return [];
    const lists = shorterLists(segment).map((list) => segments.with(at, list));
    if (lists.length > 0) return lists;
    return segments.length > 5 && at + 1 < segments.length
      ? [segments.toSpliced(at, 1), segments.toSpliced(at, 2)]
      : [segments.toSpliced(at, 1)];
  });
  return shorter.map((parts) => parts.join('/') + ending);
}

/** The URLs that `path` narrows by one filter, if it combines several. Empty for any other URL. */
export function widerListings(path: string, isKnown: (path: string) => boolean): string[] {
  const shorter = withoutQuery(path) === path ? shorterPaths(path) : shorterQueries(path);
  const known = [...new Set(shorter)].filter(isKnown);
  // Any deep page has a parent and a grandparent.
  const isAncestor = (each: string): boolean => !path.includes('?') && path.startsWith(each.replace(/\/?$/, '/'));
  return known.length > 1 && !known.every(isAncestor) ? known : [];
}
