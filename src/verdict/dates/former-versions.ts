// Content that comes back within a week, as after a bad deploy, gets its old date back.
import type { ContentHistory, FormerVersion } from '../../model/content-history.ts';
import { DAY_MS } from '../../model/limits.ts';

const REMEMBERED_MS = 7 * DAY_MS;
const MAX_VERSIONS = 7;

/** The versions that are still recent enough to return, or undefined when there are none. */
export function recentVersions({ formerVersions }: ContentHistory, nowMs: number): FormerVersion[] | undefined {
  const recent = formerVersions?.filter(({ replacedAtMs }) => nowMs - replacedAtMs <= REMEMBERED_MS);
  return recent?.length ? recent : undefined;
}

/** Looks for the new content among the former versions, and adds the content that it replaces to them. */
export function replaceVersion(
  history: ContentHistory,
  { keyBefore, keyAfter }: { keyBefore: number; keyAfter: number },
  nowMs: number,
): { returned?: FormerVersion; formerVersions: FormerVersion[] } {
  const versions = recentVersions(history, nowMs) ?? [];
  const returned = keyAfter === keyBefore ? undefined : versions.find(({ key }) => key === keyAfter);
  const replaced = { key: keyBefore, lastmod: history.lastmod, dateSource: history.dateSource, replacedAtMs: nowMs };
  const others = versions.filter(({ key }) => key !== keyAfter && key !== keyBefore);
  return { returned, formerVersions: [...others, replaced].slice(-MAX_VERSIONS) };
}
