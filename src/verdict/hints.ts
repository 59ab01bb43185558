// `--changefreq auto` and `--priority auto`.
import type { ContentHistory } from '../model/content-history.ts';
import type { ChangeFrequency } from '../model/entry.ts';
import { DAY_MS, HOUR_MS } from '../model/limits.ts';

/** Each frequency with the longest gap between changes that it stands for. */
const FREQUENCIES: [ChangeFrequency, number][] = [
  ['hourly', 4 * HOUR_MS],
  ['daily', 3 * DAY_MS],
  ['weekly', 15 * DAY_MS],
  ['monthly', 120 * DAY_MS],
];

const frequencyOf = (gapMs: number): ChangeFrequency =>
  FREQUENCIES.find(([, longestMs]) => gapMs <= longestMs)?.[0] ?? 'yearly';

/** From the changes seen, else from the page's age. A page with neither gets none. */
export function learnedFrequency(
  { changesMs = [], firstSeenMs, lastmod }: ContentHistory,
  nowMs: number,
): ChangeFrequency | undefined {
  const first = changesMs[0];
  const last = changesMs.at(-1);
  if (first !== undefined && last !== undefined && changesMs.length > 1) {
    // A page that was busy once and has since gone quiet slows down with the quiet.
    return frequencyOf(Math.max((last - first) / (changesMs.length - 1), (nowMs - last) / 2));
  }
  if (lastmod !== undefined) return frequencyOf(Math.max(DAY_MS, nowMs - Date.parse(lastmod)));
  return nowMs - firstSeenMs > 15 * DAY_MS ? frequencyOf(nowMs - firstSeenMs) : undefined;
}

/** 1.0 for the seed, less for each click, and a little more for a page that many others link to. */
export function learnedPriority(depth: number | undefined, inbound: number): number {
  if (depth === 0) return 1;
  const tenths = depth === undefined ? 2 : Math.max(1, 9 - 2 * depth);
  return (tenths + (inbound >= 50 ? 2 : inbound >= 5 ? 1 : 0)) / 10;
}
