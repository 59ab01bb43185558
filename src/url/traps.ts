// The shapes of URL that endless sites produce.

import { withoutIndexFile } from './index-files.ts';
import { pathOf, withoutQuery } from './normalise.ts';
import { isPageParam } from './pagination.ts';

/** No real site repeats one folder name this often in a path. */
export const MAX_SEGMENT_REPEATS = 8;

const segmentsOf = (url: string): string[] => withoutQuery(pathOf(url)).split('/').filter(Boolean);
const paramsOf = (url: string): string[] =>
  url
    .slice(withoutQuery(url).length + 1)
    .split('&')
    .filter(Boolean);
const nameOf = (param: string): string => param.split('=', 1)[0] ?? '';

function folderDepthOf(url: string): number {
  const path = withoutQuery(url);
  let depth = 0;
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) depth++;
  return depth;
}

/** How often the commonest segment occurs in the path of `url`. */
export function segmentRepeats(url: string): number {
  const counts = new Map<string, number>();
  for (const segment of segmentsOf(url)) counts.set(segment, (counts.get(segment) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** True when `next` lies in a deeper folder than `url`. */
export const isDeeper = (next: string, url: string): boolean => folderDepthOf(next) > folderDepthOf(url);

/** True when `url` links to its own name a folder further down, as a relative link on a catch-all page does. */
export function linksToDeeperSelf(url: string, links: readonly string[]): boolean {
  const ending = url.slice(url.lastIndexOf('/', withoutQuery(url).length - 2));
  // Nearly every link fails at the slash, which is the quickest test.
  const endsAlike = (link: string): boolean => link[link.length - ending.length] === '/' && link.endsWith(ending);
  return links.some((link) => link.length > url.length && endsAlike(link) && isDeeper(link, url));
}

/**
 * Whether a query variant, such as a shop's filter, may lead to `link`: another path, or another page
 * of the same listing. Following its other filters would visit every combination of them.
 */
export function variantLeadsTo(variant: string, link: string): boolean {
  if (withoutQuery(link) !== withoutQuery(variant)) return true;
  const current = paramsOf(variant);
  const added = paramsOf(link).filter((param) => !current.includes(param));
  if (added.every((param) => isPageParam(nameOf(param))) && added.length > 0) return true;
  if (link === withoutQuery(link)) return true;
  // A counter under a name that we do not know: the one parameter that differs, and a number on both sides.
  const [counter = ''] = added;
  const isNumber = (param: string): boolean => /=\d+$/.test(param) && nameOf(param) === nameOf(counter);
  return added.length === 1 && isNumber(counter) && current.some(isNumber) && paramsOf(link).length === current.length;
}

/** A pattern for `--exclude` that covers URLs shaped like `url`. */
export function patternLike(url: string): string {
  const path = pathOf(url);
  if (path.includes('?')) return `${withoutQuery(path)}?`;
  const segments = segmentsOf(url);
  const firstRepeat = segments.findIndex((segment, index) => segments.indexOf(segment) < index);
  if (firstRepeat > 0) return `/${segments.slice(0, firstRepeat + 1).join('/')}`;
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const pattern = (folder === '/' ? path : folder).replace(/\d+/g, '*');
  // With nothing but numbers to go by, a wildcard would take in the whole site.
  return /[^/*]/.test(pattern) ? pattern : path;
}

/** True when each of `links` is `url` with a query or with further folders. Every link of a site is below its root. */
export function linksStayBelow(url: string, links: readonly string[]): boolean {
  const own = withoutQuery(url);
  const isBelow = (link: string): boolean =>
    link.startsWith(own) && (own.endsWith('/') || '/?'.includes(link.charAt(own.length)));
  return links.length > 0 && links.every(isBelow) && withoutIndexFile(pathOf(own)) !== '/';
}
