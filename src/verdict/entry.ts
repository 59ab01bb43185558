// A URL's entry in the sitemap, from its verdict and its history.

import { isUnchecked } from '../model/answers.ts';
import type { UrlFacts } from '../model/facts.ts';
import type { ContentHistory } from '../model/verdict.ts';
import type { SiteFacts } from './context.ts';
import { isWithinGrace } from './cut-short.ts';
import type { SiteDates } from './dates/lastmod.ts';
import type { UrlVerdict } from './url-verdicts.ts';

export interface Entry {
  listed: boolean;
  content?: ContentHistory;
  contentChanged?: boolean;
  /** The `Last-Modified` header, for `--lastmod header`. */
  headerDate?: string;
}

function entryOf(url: UrlFacts, judged: UrlVerdict, hasEntry: boolean, dates: SiteDates, facts: SiteFacts): Entry {
  const { id, page, oldEntry } = url;
  if (page?.kind === 'document') {
    const { content, changed } = dates.date(url, page);
    const listed = judged.verdict === undefined;
    return { listed, content, contentChanged: changed, headerDate: page.headerDate?.value };
  }
  const history = dates.historyOf(url);
  if (!page) return { listed: false, content: history };
  if (!isUnchecked(page)) return { listed: false, content: history && { ...history, uncheckedSinceMs: undefined } };

  const uncheckedSinceMs = history?.uncheckedSinceMs ?? facts.nowMs;
  const isReached = judged.unreached === undefined || judged.staysUnreached === true;
  return {
    listed: hasEntry && isReached && isWithinGrace(uncheckedSinceMs, facts.nowMs),
    content: { ...(history ?? dates.historyOfUnread(url)), uncheckedSinceMs },
    headerDate: oldEntry?.lastmod ?? facts.pages.lastDocumentOf(id)?.headerDate?.value,
  };
}

/** `hasEntry` says that the URL has an entry, which it keeps for a while if it gives no trustworthy answer. */
export function decideEntry(
  url: UrlFacts,
  judged: UrlVerdict,
  hasEntry: boolean,
  dates: SiteDates,
  facts: SiteFacts,
): Entry {
  const entry = entryOf(url, judged, hasEntry, dates, facts);
  const { content } = entry;
  if (!content) return entry;

  const { hub, mayStay } = judged.unreached ?? {};
  if (hub !== undefined || mayStay) {
    const hiddenBehind = { path: hub, sinceMs: content.hiddenBehind?.sinceMs ?? facts.nowMs };
    entry.content = { ...content, hiddenBehind };
  } else if (content.hiddenBehind && !judged.unreached && url.page?.kind !== 'skipped') {
    entry.content = { ...content, hiddenBehind: undefined };
  }
  if (url.previous?.listed && !entry.listed) entry.content = { ...content, ...entry.content, wasListed: true };
  return entry;
}
