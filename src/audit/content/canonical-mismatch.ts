// Whether a page's canonical names a page that cannot stand in for it.

import { withoutQuery } from '../../url/normalise.ts';
import { pageNumberOf } from '../../url/pagination.ts';
import { stemOf } from '../../url/shapes.ts';
import type { JudgedView } from '../rule.ts';
import type { SiteContent } from './site-content.ts';

/** A page with fewer words of its own has nothing to lose. */
const MIN_WORDS_AT_STAKE = 20;
const MAX_CONTAINED = 0.3;
const MAX_MUTUAL = 0.5;
/** A parameter that chooses the page, where most only filter or sort it. */
export const PAGE_ID = /[?&](?:p|id|\w+_id|[a-z]+Id|article|post|product|slug|title)=/;

export function isUnlike(page: JudgedView, target: JudgedView, content: SiteContent): boolean {
  const ours = page.document?.details;
  const theirs = target.document?.details;
  if (!ours || !theirs || target.document?.shell) return false;
  // The later pages of a listing differ from the first, and are not wanted in search for themselves.
  if (pageNumberOf(withoutQuery(page.url)) !== undefined) return false;
  if ((content.wordsOf(page.id) ?? 0) < MIN_WORDS_AT_STAKE) return false;

  const { mutual, contained = 1 } = content.likenessOf(page.id, target.id);
  // A home page may quote an article whole, and still be another page.
  const isNamedOtherwise = ours.title !== theirs.title && (ours.heading !== theirs.heading || ours.heading === '');
  const isOtherPage = isNamedOtherwise && mutual < MAX_MUTUAL;
  if (stemOf(page.url) === stemOf(target.url)) return isOtherPage && PAGE_ID.test(page.url);
  return isOtherPage || contained < MAX_CONTAINED;
}
