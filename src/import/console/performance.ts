// The Pages table of the Performance report.
import type { PerformanceRow } from '../../model/evidence.ts';
import type { Row } from '../tables/rows.ts';
import { errorAt, quote, type UrlTable } from './url-table.ts';
import { parseCount } from './values.ts';

const IMPRESSIONS = /impres|vertoning|wyświetl|gösterim|показ|表示回数|노출|展示|曝光/i;
const CLICKS = /\b(?:clicks|klicks|clics|clic|cliques)\b/i;

const lastFilled = (row: Row): number => row.cells.map(Boolean).lastIndexOf(true);

/** Where the impressions are: one column, two in comparison mode, or none in another kind of table. */
export function impressionColumns({ header, urlColumn, rows: [first] }: UrlTable): number[] {
  const names = header?.cells ?? [];
  const named = names.flatMap((name, column) => (IMPRESSIONS.test(name) ? [column] : []));
  if (named.length > 0) return named.slice(0, 2);
  // If the headers are in a known language and none names impressions, the table has none.
  if (!first || names.some((name) => CLICKS.test(name))) return [];
  const figures = first.cells.slice(urlColumn + 1, lastFilled(header ?? first) + 1);
  if (parseCount(figures[0] ?? '') === undefined) return [];
  if (figures.length === 8) return [urlColumn + 3, urlColumn + 4];
  // Discover's table has no position, so its click rate is what distinguishes it from a table of links.
  return figures.length === 4 || (figures.length === 3 && /[%.,]|^0$/.test(figures[2] ?? '')) ? [urlColumn + 2] : [];
}

/** Clicks stand before the impressions, unless a spreadsheet has moved or removed them. */
function clickColumns({ header, urlColumn }: UrlTable, impressions: number[]): number[] {
  const names = header?.cells ?? [];
  const named = names.flatMap((name, column) => (CLICKS.test(name) && !/rate|taux|%/i.test(name) ? [column] : []));
  if (named.length > 0) return named.slice(0, impressions.length);
  const before = impressions.map((column) => column - impressions.length);
  const isEnglish = names.some((name) => /^impressions$/i.test(name));
  return !isEnglish && before[0] === urlColumn + 1 ? before : [];
}

/** The two periods of a comparison are added up, since a figure in either shows that the page was in search. */
function sumOf(table: UrlTable, row: Row, columns: number[], figure: string): number {
  let sum = 0;
  for (const column of columns) {
    const cell = row.cells[column];
    const count = cell === '' && (columns.length > 1 || figure === 'clicks') ? 0 : parseCount(cell ?? '');
    if (count === undefined) {
      const cause = `${quote(cell)} is not a number of ${figure}.`;
      throw errorAt(table.label, row, `${cause} Correct it, or pass the export as it was downloaded.`);
    }
    sum += count;
  }
  return sum;
}

export function performanceRows(table: UrlTable, impressions: number[]): PerformanceRow[] {
  const clicks = clickColumns(table, impressions);
  return table.rows.map((row) => {
    if (table.header && lastFilled(row) >= table.header.cells.length) {
      const cause = 'this row has more cells than the header.';
      throw errorAt(table.label, row, `${cause} Put quotation marks around values with commas, or export it again.`);
    }
    return {
      url: row.url,
      impressions: sumOf(table, row, impressions, 'impressions'),
      clicks: sumOf(table, row, clicks, 'clicks'),
    };
  });
}
