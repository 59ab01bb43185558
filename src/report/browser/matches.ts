// Which pages a view asks for, and what to tell the reader about those that it does not show.
import { counted, formatCount } from '../../model/text.ts';
import { button, element } from './dom.ts';
import { type Filter, NO_FILTER } from './filters.ts';
import type { Page } from './load.ts';
import { readable } from './readable.ts';
import type { SiteRow } from './rows.ts';
import type { SearchResult } from './search.ts';
import { sorted } from './sorting.ts';
import { unseenNote } from './unseen.ts';
import type { View } from './view.ts';

export function matchesOf(found: SearchResult, filter: Filter, { folder, sort }: View): Page[] {
  const pages = found.pages.filter((page) => page.path.startsWith(folder) && filter.passes(page));
  return sort ? sorted(pages, sort) : pages;
}

/** Such as `“With errors” in /blog/`. */
export function filterWords(filter: Filter, folder: string): string {
  const inFolder = folder && ` in ${readable(folder)}`;
  return `“${filter.label}”${inFolder}`;
}

export interface Outcome {
  view: View;
  filter: Filter;
  found: SearchResult;
  /** How many of those found pass the filter. */
  matchCount: number;
}

/** A note on the search's result. Empty when the rows need no explanation. */
export function searchNote({ view, filter, found, matchCount }: Outcome, site: SiteRow, unfilter: () => void): Node[] {
  const notes: Node[] = [];
  const hidden = found.pages.length - matchCount;
  if (view.show !== filter.name) notes.push(element('p', '', 'The filter in this address is not one of this audit.'));
  if (found.unseen) {
    notes.push(...unseenNote(found.unseen.href, found.unseen.isOnSite, site));
    if (matchCount > 0) notes.push(element('p', '', 'The table shows addresses that are like it.'));
  } else if (view.search.trim() !== '' && hidden > 0) {
    const count = matchCount > 0 ? `${formatCount(hidden)} of the matches` : counted(hidden, 'match', 'matches');
    const text = `The filter ${filterWords(filter, view.folder)} hides ${count}. `;
    notes.push(element('p', '', text, button('Remove the filter', unfilter)));
  } else if (matchCount === 0) {
    const isFiltered = view.search.trim() === '' && (filter !== NO_FILTER || view.folder !== '');
    const text = isFiltered
      ? `Nothing matches the filter ${filterWords(filter, view.folder)}.`
      : 'No address or title has those words.';
    notes.push(element('p', '', text));
  }
  return notes;
}
