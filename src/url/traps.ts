// The paths that a relative link makes on a page which the server gives for any URL.

import { withoutIndexFile } from './index-files.ts';
import { pathOf, withoutQuery } from './normalise.ts';

/** No real site repeats one folder name this often in a path. */
export const MAX_SEGMENT_REPEATS = 8;

const segmentsOf = (url: string): string[] => withoutQuery(pathOf(url)).split('/').filter(Boolean);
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

/** True when each of `links` is `url` with a query or with further folders. Every link of a site is below its root. */
export function linksStayBelow(url: string, links: readonly string[]): boolean {
  const own = withoutQuery(url);
  const isBelow = (link: string): boolean =>
    link.startsWith(own) && (own.endsWith('/') || '/?'.includes(link.charAt(own.length)));
  return links.length > 0 && links.every(isBelow) && withoutIndexFile(pathOf(own)) !== '/';
}
