// The period and the filters of a Performance export. Its Filters table has the search type, the date, then the rest.
import type { PerformanceScope } from '../../model/evidence.ts';
import type { Sheet } from '../tables/rows.ts';
import type { SheetGroup } from '../tables/sheets.ts';

interface Setting {
  name: string;
  value: string;
}

const DATE_LABEL = /^(?:dat[aeo]|datum|date range|fecha|zeitraum|période|tarih|дата|日付|日期|期間|날짜|기간):?$/i;
const SEARCH_TYPE_LABEL =
  /^(?:search type|suchtyp|type de recherche|tipo d[ei] (?:búsqueda|pesquisa|ricerca)|zoektype|検索タイプ|검색 유형)/i;
const WEB = /^(?:web|internet|ウェブ|웹)/i;
const NOT_WEB =
  /^(?:ima|immag|bild|afbeeld|v[ií]d[eé]o|news|nachricht|actualit|not[ií][cz]|nieuws|画像|動画|ニュース)/i;
const OTHER_SURFACE = /Performance-on-(Discover|(?:Google-)?News)/i;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;

const filledRows = (sheet: Sheet): string[][] => sheet.rows.map(({ cells }) => cells.filter(Boolean));

/** Every other table has figures in its second column. */
function isFilterTable(sheet: Sheet): boolean {
  const [header, ...rows] = filledRows(sheet);
  return header?.length === 2 && rows.some(([, value = '']) => /\p{L}/u.test(value));
}

function settingsIn(group: SheetGroup): Setting[] {
  const sheet = group.sheets.find(isFilterTable);
  const rows = sheet ? filledRows(sheet).slice(1) : [];
  return rows.map(([name = '', ...values]) => ({ name, value: values.join(', ') }));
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

export function performanceScope(group: SheetGroup): PerformanceScope {
  const settings = settingsIn(group);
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
