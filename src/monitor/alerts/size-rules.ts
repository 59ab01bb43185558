// When the sitemap's size raises an alert, what it says, and when it ends. Pure.
import type { LossGroup, SitemapSize, StoredAlert } from '../../model/alert.ts';
import { DAY_MS } from '../../model/limits.ts';
import { counted, formatCount, shorten } from '../../model/text.ts';
import { dayOf } from '../times.ts';

const SHRINK_WINDOW_MS = 90 * DAY_MS;
const GROWTH_WINDOW_MS = 30 * DAY_MS;
const SHRUNK_SHARE = 0.75;
/** Well above the share that raises the alert, so that a site near that one does not raise it every other night. */
const RECOVERED_SHARE = 0.85;
const GROWTH_FACTOR = 3;
/** A sitemap within this factor of a recent size has come back to that size, and has not grown. */
const SAME_SIZE_FACTOR = 2;
/** On a very small site, an ordinary edit can be a quarter of the pages or triple them. */
const MIN_LOST = 5;
const MIN_GAINED = 20;
const REASONS_NAMED = 3;

/** The largest size within the window. The latest always counts, so that a site that seldom runs has one. */
function highOf(sizes: SitemapSize[], nowMs: number, windowMs: number): SitemapSize | undefined {
  let high = sizes.at(-1);
  for (const size of sizes) if (high && nowMs - size.atMs <= windowMs && size.listed >= high.listed) high = size;
  return high;
}

/** The high from which the sitemap has shrunk by a quarter, if it has. `sizes` are oldest first. */
export function shrunkFrom(sizes: SitemapSize[], listed: number, nowMs: number): SitemapSize | undefined {
  const high = highOf(sizes, nowMs, SHRINK_WINDOW_MS);
  return high && listed <= high.listed * SHRUNK_SHARE && high.listed - listed >= MIN_LOST ? high : undefined;
}

/** The last size, if the sitemap has grown several times over since then. */
export function grownFrom(sizes: SitemapSize[], listed: number, nowMs: number): SitemapSize | undefined {
  const last = sizes.at(-1);
  if (!last || listed < last.listed * GROWTH_FACTOR || listed - last.listed < MIN_GAINED) return undefined;
  return listed > (highOf(sizes, nowMs, GROWTH_WINDOW_MS)?.listed ?? 0) * SAME_SIZE_FACTOR ? last : undefined;
}

export function describeShrink(high: SitemapSize, listed: number, groups: LossGroup[]): string {
  const percent = Math.round(((high.listed - listed) * 100) / high.listed);
  const causes = groups
    .slice(0, REASONS_NAMED)
    .map(({ count, reason, evidence }) => `${formatCount(count)} ${reason} (${shorten(evidence)})`);
  const opening = `The sitemap has shrunk by ${percent}%, from ${counted(high.listed, 'URL')} on ${dayOf(high.atMs)} to ${formatCount(listed)}`;
  return causes.length > 0 ? `${opening}: ${causes.join('; ')}` : `${opening}.`;
}

/** A path up to its first query parameter's value, or else its top folder. */
const prefixOf = (path: string): string => /^[^?]*\?[^=&]*=?|^\/[^/]*\//.exec(path)?.[0] ?? '/';

/** The prefix that most of the sorted `paths` share, and how many do. */
function commonestPrefix(paths: Iterable<string>): { prefix: string; count: number } {
  let largest = { prefix: '/', count: 0 };
  let current = largest;
  for (const path of paths) {
    const prefix = prefixOf(path);
    if (prefix !== current.prefix) current = { prefix, count: 0 };
    current.count++;
    if (current.count > largest.count) largest = current;
  }
  return largest;
}

export function describeGrowth(last: SitemapSize, listed: number, addedPaths: Iterable<string>): string {
  const opening = `The sitemap has grown from ${counted(last.listed, 'URL')} to ${formatCount(listed)} in one run.`;
  const { prefix, count } = commonestPrefix(addedPaths);
  const isTelling = prefix !== '/' && count * 2 >= listed - last.listed;
  const place = isTelling ? ` ${formatCount(count)} of the new URLs start with ${shorten(prefix)}.` : '';
  return `${opening}${place} Check for a loop of links, or for pages that someone else has put on the site.`;
}

/** Says how a shrink or a growth ended, if it has. */
export function sizeAlertEnd({ kind, size }: Pick<StoredAlert, 'kind' | 'size'>, listed: number): string | undefined {
  const isOver = kind === 'shrink' ? listed >= size * RECOVERED_SHARE : listed <= size * SAME_SIZE_FACTOR;
  return isOver ? `The sitemap is back at ${counted(listed, 'URL')}, and had ${formatCount(size)} before.` : undefined;
}
