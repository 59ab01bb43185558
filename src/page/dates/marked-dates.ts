// The dates in a page's body: `time` elements, microdata, and elements whose class calls them a date or a byline.
import { decodeHTML } from 'entities/decode';
import { DAY_MS } from '../../model/limits.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { findWrittenDay } from '../../text/written-dates.ts';
import type { Content } from '../content/find-content.ts';
import { ancestryOf, isHeading, isLink, isProse, RegionSums } from '../content/measures.ts';
import { HINT } from '../html/hints.ts';
import type { DateElement, Outline, Region } from '../html/outline.ts';
import { PAGE } from '../html/page-bytes.ts';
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
/** How far up from a date its place is judged. */
const MAX_DEPTH = 30;
const UPDATE = /modifi|updat|lastmod|revis|aktualis|geändert|mis à jour|actualiz|atualiz|aggiorn|bijgewerkt/i;
/** Many themes mark the date of publication as `published updated` or `entry-date updated`. */
const PUBLICATION = /publi|pubdate|creat|posted|entry-date|veröffentlicht/i;
const OTHER_DATE =
  /event|start|enddate|end-date|birth|expir|deadline|valid|deliver|release|upload|current|today|comment|clock/i;

/** The text of a short element. */
function textOf({ name, contentStart }: DateElement, pageBytes: number): string {
  if (name === 'meta') return '';
  const markup = PAGE.toString('utf8', contentStart, Math.min(pageBytes, contentStart + MAX_MARKUP_BYTES));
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
function labelBefore({ contentStart }: DateElement): string {
  const before = PAGE.toString('utf8', Math.max(0, contentStart - MAX_MARKUP_BYTES), contentStart);
  const text = before
    .slice(before.indexOf('<'))
    .replace(/<[^<>]*>/g, ' ')
    .replace(/\s+/g, ' ');
  return text.slice(-MAX_LABEL_BEFORE_LENGTH).replace(/.*[\d.!?]/, '');
}

const dateIn = (text: string): string | undefined =>
  (text.includes(':') ? toSitemapDate(text) : undefined) ?? findWrittenDay(text);

function read(element: DateElement, pageBytes: number, nowMs: number): MarkedDate | undefined {
  const { datetime, content, title, class: classes = '', itemprop = '', id = '' } = element.attributes;
  const marks = itemprop || `${classes} ${id}`;
  if (OTHER_DATE.test(marks)) return undefined;
  const text = textOf(element, pageBytes);
  const written = (datetime ?? content ?? title ?? '').slice(0, MAX_LABEL_LENGTH);
  const value = dateIn(written) ?? dateIn(text);
  if (value === undefined) return undefined;
  const said = UPDATE.test(marks) || PUBLICATION.test(marks) ? marks : `${labelBefore(element)} ${text}`;
  const isUpdate = UPDATE.test(said) && !PUBLICATION.test(said);
  // Some sites show today's date on every page.
  const mayBeClock =
    !isUpdate && !PUBLICATION.test(said) && !value.includes('T') && nowMs - Date.parse(value) < 2 * DAY_MS;
  return mayBeClock ? undefined : { element, value, isUpdate };
}

/** Gives a test for whether a date stands with the page's own heading, and not with a comment or another page's title. */
function ownPlaceTest({ regions, blocks }: Outline, { heading, isListing }: Content): (region: Region) => boolean {
  const aroundHeading = ancestryOf(heading?.region);
  const headings = new RegionSums(regions, blocks, (block) =>
    Number(isHeading(block) && (heading !== undefined || isLink(block))),
  );
  const links = new RegionSums(regions, blocks, (block) => Number(isLink(block)));
  return (start) => {
    let region = start;
    for (let depth = 0; region.parent && depth < MAX_DEPTH && !aroundHeading.has(region); depth++) {
      if (region.hints & HINT.comments || headings.of(region) > 0) return false;
      if (isListing && links.of(region) > 0 && !(region.hints & HINT.footer)) return false;
      if (region.hints & HINT.boilerplate && links.of(region) > 1) return false;
      region = region.parent;
    }
    return true;
  };
}

/** Elements that look alike and give different days are the items of a list. */
function withoutRepeated(dates: MarkedDate[]): MarkedDate[] {
  const kindOf = ({ element, isUpdate }: MarkedDate): string =>
    `${element.name} ${element.attributes.class} ${element.attributes.itemprop} ${element.region.tag.name} ${isUpdate}`;
  const firstOfKind = new Map<string, MarkedDate>();
  const repeated = new Set<string>();
  for (const date of dates) {
    const first = firstOfKind.get(kindOf(date));
    if (!first) firstOfKind.set(kindOf(date), date);
    else if (first.element.region !== date.element.region && first.value !== date.value) repeated.add(kindOf(date));
  }
  return dates.filter((date) => !repeated.has(kindOf(date)));
}

export function readMarkedDates(outline: Outline, content: Content, pageBytes: number, nowMs: number): DateTexts {
  if (outline.dates.length === 0) return { modified: [], published: [] };
  const isOwnPlace = ownPlaceTest(outline, content);
  const inPlace = outline.dates.filter(({ region }) => isOwnPlace(region));
  const dates = withoutRepeated(inPlace.flatMap((element) => read(element, pageBytes, nowMs) ?? []));
  const top = (content.heading ?? content.blocks[0])?.index ?? 0;
  const distanceOf = ({ element }: MarkedDate): number =>
    Math.abs(element.blockIndex - top) - Number(element.name === 'time') / 2;
  const published = content.isListing && !content.blocks.some(isProse) ? [] : dates.filter(({ isUpdate }) => !isUpdate);
  return {
    modified: dates.filter(({ isUpdate }) => isUpdate).map(({ value }) => value),
    published: published.sort((one, other) => distanceOf(one) - distanceOf(other)).map(({ value }) => value),
  };
}
