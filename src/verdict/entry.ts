// A URL's entry in the sitemap, from its verdict and its history.

import { isUnchecked } from '../model/answers.ts';
import type { ContentHistory } from '../model/content-history.ts';
import type { UrlFacts } from '../model/facts.ts';
import { concerns } from '../model/verdict.ts';
import { isWithinGrace } from './broken-off.ts';
import type { SiteFacts } from './context.ts';
import type { SiteDates } from './dates/lastmod.ts';
import type { CheckedUrl } from './site-checks.ts';

export interface Entry {
  listed: boolean;
  content?: ContentHistory;
  contentChanged?: boolean;
  /** The `Last-Modified` header, for `--lastmod header`. */
  headerDate?: string;
}

function entryOf(url: UrlFacts, checked: CheckedUrl, hasEntry: boolean, dates: SiteDates, facts: SiteFacts): Entry {
  const { id, page, oldEntry } = url;
  const against = checked.checks.filter((check) => concerns(check, 'sitemap'));
  // Its history starts when the sitemap's crawl first finds it, as it would without the audit.
  if (facts.links.isAuditOnly(id) && !url.previous?.content) return { listed: false };
  if (page?.kind === 'document') {
    const { content, changed } = dates.date(url, page);
    return { listed: against.length === 0, content, contentChanged: changed, headerDate: page.headerDate?.value };
  }
  const history = dates.historyOf(url);
  if (!page) return { listed: false, content: history };
  if (!isUnchecked(page)) return { listed: false, content: history && { ...history, uncheckedSinceMs: undefined } };

  const uncheckedSinceMs = history?.uncheckedSinceMs ?? facts.nowMs;
  const isReached = checked.unreached === undefined || checked.staysUnreached === true;
  const isOnlyUnchecked = against.every(({ reason }) => reason === 'not-checked');
  return {
    listed: hasEntry && isReached && isOnlyUnchecked && isWithinGrace(uncheckedSinceMs, facts.nowMs),
    content: { ...(history ?? dates.historyOfUnread(url)), uncheckedSinceMs },
    headerDate: oldEntry?.lastmod ?? facts.pages.lastDocumentOf(id)?.headerDate?.value,
  };
}

/** `hasEntry` says that the URL has an entry, which it keeps for a while if it gives no trustworthy answer. */
export function decideEntry(
  url: UrlFacts,
  checked: CheckedUrl,
  hasEntry: boolean,
  dates: SiteDates,
  facts: SiteFacts,
): Entry {
  const entry = entryOf(url, checked, hasEntry, dates, facts);
  const { content } = entry;
  if (!content) return entry;

  const { hub, mayStay } = checked.unreached ?? {};
  if (hub !== undefined || mayStay) {
    const hiddenBehind = { path: hub, sinceMs: content.hiddenBehind?.sinceMs ?? facts.nowMs };
    entry.content = { ...content, hiddenBehind };
  } else if (content.hiddenBehind && !checked.unreached && url.page?.kind !== 'skipped') {
    entry.content = { ...content, hiddenBehind: undefined };
  }
  if (url.previous?.listed && !entry.listed) entry.content = { ...content, ...entry.content, wasListed: true };
  return entry;
}
