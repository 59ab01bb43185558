// A URL's entry in the sitemap, from its verdict and its history.
import type { UrlFacts } from '../model/facts.ts';
import { KEEP_UNCHECKED_MS } from '../model/limits.ts';
import { isUnchecked } from '../model/page.ts';
import type { ContentHistory, Verdict } from '../model/verdict.ts';
import type { SiteFacts } from './context.ts';
import { datePage } from './lastmod.ts';

export interface Entry {
  listed: boolean;
  content?: ContentHistory;
  contentChanged?: boolean;
  /** The `Last-Modified` header, for `--lastmod header`. */
  headerDate?: string;
}

/** `mayStay` says that the URL has an entry, which it keeps for a while if it gives no trustworthy answer. */
export function decideEntry(
  { id, page, previous, oldEntry }: UrlFacts,
  verdict: Verdict | undefined,
  mayStay: boolean,
  { pages, steadyDateKinds, nowMs }: SiteFacts,
): Entry {
  const history = previous?.content;
  if (!page) return { listed: false, content: history };
  if (page.kind === 'document') {
    const { content, changed } = datePage(page, history, steadyDateKinds);
    return { listed: verdict === undefined, content, contentChanged: changed, headerDate: page.headerDate?.value };
  }
  if (!isUnchecked(page)) return { listed: false, content: history && { ...history, uncheckedSinceMs: undefined } };

  const uncheckedSinceMs = history?.uncheckedSinceMs ?? nowMs;
  return {
    listed: mayStay && nowMs - uncheckedSinceMs <= KEEP_UNCHECKED_MS,
    content: { ...(history ?? { firstSeenMs: nowMs, lastmod: oldEntry?.lastmod }), uncheckedSinceMs },
    headerDate: oldEntry?.lastmod ?? pages.lastDocumentOf(id)?.headerDate?.value,
  };
}
