// A listing's filters written into the path, as in /shop/red/large, /shop/color/red/size/large or /shop/red+large.
// Only the site's other URLs tell these from ordinary folders: each filter also stands alone, as in /shop/large.
import { familyOf, type UrlFamily } from './families.ts';
import { withoutQuery } from './normalise.ts';

export type IsKnownPath = (path: string) => boolean;

const ENDING = /(?:\/|\.html?)?$/;
const SEPARATOR = /[/+,]/;
const HAS_LETTER = /[a-z%]/i;
/** The listing, and two filters. */
const THREE_PARTS = /^\/[^/]+\/[^/+,]+[/+,]./;
const MAX_PARTS = 64;

/** How many filters `parts` make up, or 0 when one of them is no filter. A filter is a value, or a name and a value. */
function countFilters(parts: string[], standsAlone: (filter: string) => boolean): number {
  let count = 0;
  // From the end, since an ordinary path fails at its last part.
  for (let end = parts.length; end > 0; count++) {
    const value = parts[end - 1] as string;
    // A number under a folder is likelier to be a date or an id.
    if (HAS_LETTER.test(value) && standsAlone(value)) end -= 1;
    else if (end > 1 && HAS_LETTER.test(parts[end - 2] as string) && standsAlone(`${parts[end - 2]}/${value}`))
      end -= 2;
    else return 0;
  }
  return count;
}

/** The family of a path that combines two or more filters. */
export function pathFilterFamilyOf(path: string, isKnown: IsKnownPath): UrlFamily | undefined {
  if (!THREE_PARTS.test(path)) return undefined;
  const bare = withoutQuery(path);
  const stem = bare.replace(ENDING, '');
  const ending = bare.slice(stem.length);
  const parts = stem.split(SEPARATOR, MAX_PARTS + 1);
  if (parts.length > MAX_PARTS) return undefined;
  let listing = '';
  for (let first = 2; first < parts.length - 1; first++) {
    listing += `/${parts[first - 1]}`;
    if (stem[listing.length] !== '/') return undefined;
    const count = countFilters(parts.slice(first), (filter) => isKnown(`${listing}/${filter}${ending}`));
    if (count < 2) continue;
    const shape = listing + '/*'.repeat(count);
    return { pathShape: `${listing}/*`, shape, params: [], hasTokenInPath: false, pathFilters: { listing, count } };
  }
  return undefined;
}

/** Like `familyOf`, with the site's other URLs in view. */
export const familyOnSite = (path: string, isKnown: IsKnownPath): UrlFamily | undefined =>
  pathFilterFamilyOf(path, isKnown) ?? familyOf(path);
