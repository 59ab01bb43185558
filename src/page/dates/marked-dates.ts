// The dates in a page's body: `time` elements, microdata, and elements whose class calls them a date or a byline.
import { decodeHTML } from 'entities/decode';
import { DAY_MS } from '../../model/limits.ts';
import type { Content } from '../content/find-content.ts';
import type { DateElement } from '../html/scan.ts';
import type { DayReader } from './day-reader.ts';
import type { DateTexts } from './declared-dates.ts';

interface MarkedDate {
  element: DateElement;
  value: string;
  isUpdate: boolean;
}

const MAX_MARKUP_BYTES = 600;
/** Longer text is prose, which is not searched. */
const MAX_LABEL_LENGTH = 120;
const MAX_LABEL_BEFORE_LENGTH = 24;
export const UPDATE = /modifi|updat|lastmod|revis|aktualis|geändert|mis à jour|actualiz|atualiz|aggiorn|bijgewerkt/i;
/** Many themes mark the date of publication as `published updated` or `entry-date updated`. */
export const PUBLICATION = /publi|pubdate|creat|posted|entry-date|veröffentlicht/i;
const OTHER_DATE =
  /event|start|enddate|end-date|birth|expir|deadline|valid|deliver|release|upload|current|today|comment|clock/i;

/** The text of a short element. */
function textOf({ name, contentStart }: DateElement, page: Buffer): string {
  if (name === 'meta') return '';
  const markup = page.toString('utf8', contentStart, contentStart + MAX_MARKUP_BYTES);
  let depth = 1;
  let end = markup.lastIndexOf('<');
  for (const tag of markup.matchAll(/<(\/?)(\w+)/g)) {
    if (tag[2]?.toLowerCase() === name) depth += tag[1] ? -1 : 1;
    if (depth > 0) continue;
    end = tag.index;
    break;
  }
  const text = decodeHTML(markup.slice(0, Math.max(0, end)).replace(/<[^<>]*>/g, ' '))
    .replace(/\s+/g, ' ')
    .trim();
  return text.length > MAX_LABEL_LENGTH ? '' : text;
}

/** The words just before an element, as in `Updated <time>`. */
function labelBefore({ contentStart }: DateElement, page: Buffer): string {
  const before = page.toString('utf8', Math.max(0, contentStart - MAX_MARKUP_BYTES), contentStart);
  const text = before
    .slice(before.indexOf('<'))
    .replace(/<[^<>]*>/g, ' ')
    .replace(/\s+/g, ' ');
  return text.slice(-MAX_LABEL_BEFORE_LENGTH).replace(/.*[\d.!?]/, '');
}

function read(element: DateElement, page: Buffer, reader: DayReader, nowMs: number): MarkedDate | undefined {
  const { datetime, content, title, class: classes = '', itemprop = '', id = '' } = element.attributes;
  const marks = itemprop || `${classes} ${id}`;
  if (OTHER_DATE.test(marks)) return undefined;
  const text = textOf(element, page);
  const written = (datetime ?? content ?? title ?? '').slice(0, MAX_LABEL_LENGTH);
  const value = reader.dateIn(written) ?? reader.dateIn(text);
  if (value === undefined) return undefined;
  const said = UPDATE.test(marks) || PUBLICATION.test(marks) ? marks : `${labelBefore(element, page)} ${text}`;
  const isUpdate = UPDATE.test(said) && !PUBLICATION.test(said);
  // Some sites show today's date on every page.
  const mayBeClock =
    !isUpdate && !PUBLICATION.test(said) && !value.includes('T') && nowMs - Date.parse(value) < 2 * DAY_MS;
  return mayBeClock ? undefined : { element, value, isUpdate };
}

/** Elements that look alike and give different days are the items of a list. */
function withoutRepeated(dates: MarkedDate[]): MarkedDate[] {
  const kindOf = ({ element, isUpdate }: MarkedDate): string =>
    `${element.name} ${element.attributes.class} ${element.attributes.itemprop} ${element.place?.name} ${isUpdate}`;
  const firstOfKind = new Map<string, MarkedDate>();
  const repeated = new Set<string>();
  for (const date of dates) {
    const first = firstOfKind.get(kindOf(date));
    if (!first) firstOfKind.set(kindOf(date), date);
    else if (first.element.place?.index !== date.element.place?.index && first.value !== date.value)
      repeated.add(kindOf(date));
  }
  return dates.filter((date) => !repeated.has(kindOf(date)));
}

export function readMarkedDates(
  elements: DateElement[],
  content: Content,
  page: Buffer,
  reader: DayReader,
  nowMs: number,
): DateTexts {
  const inPlace = elements.filter(({ place }) => place !== undefined);
  if (inPlace.length === 0) return { modified: [], published: [] };
  const dates = withoutRepeated(inPlace.flatMap((element) => read(element, page, reader, nowMs) ?? []));
  const distanceOf = ({ element }: MarkedDate): number =>
    Math.abs(element.blockIndex - content.topIndex) - Number(element.name.includes('time')) / 2;
  const published = content.isListing && !content.hasProse ? [] : dates.filter(({ isUpdate }) => !isUpdate);
  return {
    modified: dates.filter(({ isUpdate }) => isUpdate).map(({ value }) => value),
    published: published.sort((one, other) => distanceOf(one) - distanceOf(other)).map(({ value }) => value),
  };
}
