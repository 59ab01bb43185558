// Whether what a page marks as comments remarks on a post, or is a thread's posts.
import { HINT } from '../html/hints';
import { Region, TextBlock } from '../html/outline';
import { isParagraph } from './block-kinds';
import { unlinkedSizeOf } from './measures';
import { RegionSums, regionsAround } from './regions';

/** The markup around the comments or the heading speaks of a forum. */
function isInForum(regions: Region[], comments: TextBlock[], heading: TextBlock | null): bool {
  const counts = new RegionSums(regions, comments, () => 1);
  const aroundHeading = regionsAround(regions, heading);
  for (let index = 1; index < regions.length; index++) {
    const region = regions[index];
    if (region.hints & HINT.forum && (counts.of(region) > 0 || aroundHeading.has(region))) return true;
  }
  return false;
}

/** A post stands between the heading and its comments. Text after them, such as a dialog's, is no post. */
function followsPost(comments: TextBlock[], others: TextBlock[], heading: TextBlock | null): bool {
  let end = comments[comments.length - 1].index;
  let balance = 0;
  for (let i = comments.length - 1; i >= 0; i--) {
    balance -= unlinkedSizeOf(comments[i]);
    if (isParagraph(comments[i])) end = comments[i].index;
  }
  const start = heading && heading.index < end ? heading.index : 0;
  for (let i = 0; i < others.length && others[i].index < end; i++) {
    if (others[i].index >= start && isParagraph(others[i])) return true;
    balance += unlinkedSizeOf(others[i]);
  }
  return balance >= 0;
}

/** `comments` is not empty, and `others` is the rest of the content. */
export function areThread(
  regions: Region[],
  comments: TextBlock[],
  others: TextBlock[],
  heading: TextBlock | null,
): bool {
  return isInForum(regions, comments, heading) || !followsPost(comments, others, heading);
}
