// The list from which a filter is chosen.
import { formatCount } from '../../model/text.ts';
import { element } from './dom.ts';
import { type Filter, NO_FILTER } from './filters.ts';

/** A longer list is slow to open and of no use. A cause's own link reaches the rest. */
const MOST_OFFERED = 250;

/** Offers the filters that match something, each with its count, and the one that is chosen. */
export function drawFilterList(
  list: HTMLSelectElement,
  filters: Iterable<Filter>,
  counts: Map<string, number>,
  chosen: Filter,
): void {
  const offered = [...filters].filter((filter) => filter === NO_FILTER || counts.has(filter.name));
  const groups = new Map<string, HTMLElement>([['', list]]);
  list.replaceChildren();
  for (const { name, label, group } of new Set([...offered.slice(0, MOST_OFFERED), chosen])) {
    if (!groups.has(group))
      groups.set(group, list.appendChild(Object.assign(element('optgroup', ''), { label: group })));
    const option = element('option', '', `${label} (${formatCount(counts.get(name) ?? 0)})`);
    option.value = name;
    groups.get(group)?.append(option);
  }
  list.value = chosen.name;
}
