// One URL's place in the sitemap, from today's verdict and its history.
import { KEEP_UNCHECKED_MS } from '../model/limits.ts';
import { type ClaimedDate, type DocumentPage, isUnchecked, type Page, type PageUrl } from '../model/page.ts';
import type { ContentHistory, Verdict } from '../model/verdict.ts';
import { datePage } from './lastmod.ts';
import { type Court, judge } from './page-verdict.ts';

export interface Past {
  content?: ContentHistory;
  /** The last accepted run listed it, or the sitemap that is being replaced does. */
  hasEntry: boolean;
  publishedLastmod?: string;
}

export interface Outcome {
  verdict?: Verdict;
  content?: ContentHistory;
  contentChanged?: boolean;
  /** The `Last-Modified` header, for `--lastmod header`. */
  headerDate?: string;
  /** It gave no trustworthy answer, and stays on the strength of its past. */
  kept?: boolean;
}

export function rule(
  url: PageUrl,
  page: Page,
  past: Past,
  court: Court,
  believesRecent: (page: DocumentPage, date: ClaimedDate) => boolean,
): Outcome {
  const verdict = judge(url, page, court);
  if (page.kind === 'document') {
    const { content, changed } = datePage(page, past.content, believesRecent);
    return { verdict, content, contentChanged: changed, headerDate: page.headerDate?.value };
  }
  if (!isUnchecked(page)) return { verdict, content: past.content && { ...past.content, uncheckedSinceMs: undefined } };

  const uncheckedSinceMs = past.content?.uncheckedSinceMs ?? court.nowMs;
  const content = {
    ...(past.content ?? { firstSeenMs: court.nowMs, lastmod: past.publishedLastmod }),
    uncheckedSinceMs,
  };
  const isWanted = past.hasEntry && court.filters.againstListing(court.site.pathOf(url)) === undefined;
  if (!isWanted || court.nowMs - uncheckedSinceMs > KEEP_UNCHECKED_MS) return { verdict, content };
  return { content, headerDate: past.publishedLastmod, kept: true };
}
