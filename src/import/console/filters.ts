// The period and the filters of a Performance export. Its Filters table has the search type, the date, then the rest.
import type { PerformanceScope } from '../../model/evidence.ts';
import type { Sheet } from '../tables/rows.ts';
import type { SheetGroup } from '../tables/sheets.ts';
import type { UrlTable } from './url-table.ts';

interface Setting {
  name: string;
  value: string;
}

const DATE_LABEL = /^(?:dat[aeo]|datum|date range|fecha|zeitraum|période|tarih|дата|日付|日期|期間|날짜|기간):?$/i;
const SEARCH_TYPE_LABEL =
  /^(?:search type|suchtyp|type de recherche|tipo d[ei] (?:búsqueda|pesquisa|ricerca)|zoektype|検索タイプ|검색 유형)/i;
const FILTER_HEADER = /^filt(?:ers?|res?|ros?)$/i;
const WEB = /^(?:web|internet|ウェブ|웹)/i;
const NOT_WEB =
  /^(?:ima|immag|bild|afbeeld|v[ií]d[eé]o|news|nachricht|actualit|not[ií][cz]|nieuws|画像|動画|ニュース)/i;
const OTHER_SURFACE = /Performance-on-(Discover|(?:Google-)?News)/i;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;

/** The rows of a sheet as names and values, if it is the Filters table. Every other table has figures there. */
function settingsOf(sheet: Sheet): Setting[] {
  const rows = sheet.rows.map(({ cells }) => cells).filter((cells) => cells.filter(Boolean).length >= 2);
  const headerAt = Math.max(
    0,
    rows.findIndex((cells) => cells.some((cell) => FILTER_HEADER.test(cell))),
  );
  const header = rows[headerAt] ?? [];
  const filled = header.flatMap((cell, column) => (cell ? [column] : []));
  const nameColumn = filled.find((column) => FILTER_HEADER.test(header[column] ?? '')) ?? filled[0] ?? 0;
  const valueColumn = filled.find((column) => column > nameColumn) ?? filled[0] ?? 1;
  const settings = rows
    .slice(headerAt + 1)
    .map((cells) => ({ name: cells[nameColumn] ?? '', value: cells[valueColumn] ?? '' }));
  const worded = settings.filter(({ name, value }) => /\p{L}/u.test(value) && !name.includes('://'));
  return worded.length * 2 >= settings.length ? settings : [];
}

/** The first and the last day of the table that has a row for each day. */
function daysIn(group: SheetGroup): string | undefined {
  const columns = group.sheets.map(({ rows }) => rows.slice(1).map(({ cells }) => cells[0] ?? ''));
  const days = columns.find((cells) => cells.length > 1 && cells.every((cell) => ISO_DAY.test(cell)))?.sort();
  return days && `${days[0]} to ${days.at(-1)}`;
}

/** The setting that only says that the figures are those of ordinary web search. */
function webSearchIn(settings: Setting[]): Setting | undefined {
  const labelled = settings.find(({ name }) => SEARCH_TYPE_LABEL.test(name));
  if (labelled) return WEB.test(labelled.value) ? labelled : undefined;
  const [first] = settings;
  return first && !NOT_WEB.test(first.value) && !/[/\d]/.test(first.value) ? first : undefined;
}

export function performanceScope(group: SheetGroup, pages: UrlTable): PerformanceScope {
  const others = group.sheets.filter(({ label }) => label !== pages.label);
  const settings = others.map(settingsOf).find((found) => found.length > 0) ?? [];
  const date =
    settings.find(({ name }) => DATE_LABEL.test(name)) ??
    settings.slice(0, 2).find(({ value }) => /\d/.test(value) && !value.includes('://'));
  const webSearch = webSearchIn(settings);
  const filters = settings
    .filter((setting) => setting !== date && setting !== webSearch)
    .map(({ name, value }) => `${name}: ${value}`);
  const surface = OTHER_SURFACE.exec(group.path)?.[1];
  if (surface) filters.push(`Report: ${surface}`);
  const period = [date?.value, daysIn(group)].filter(Boolean).join(', ');
  return period ? { period, filters } : { filters };
}
