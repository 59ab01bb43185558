// Finds the table of pages in a sheet by its content, since headers follow the interface language.
import { type SitetrawlError, usageError } from '../../model/errors.ts';
import { shorten } from '../../model/text.ts';
import type { Row, Sheet } from '../tables/rows.ts';

export interface UrlTable {
  label: string;
  /** Undefined when the sheet starts with its first page. */
  header: Row | undefined;
  urlColumn: number;
  rows: (Row & { url: string })[];
}

const isUrl = (cell = ''): boolean => /^https?:\/\/[^\s/]+(?:\/|$)/i.test(cell);
const isPartOfUrl = (cell: string): boolean => /^(?:\/|www\.|[\w-]+\.[\w.-]+\/|https?:)/i.test(cell.slice(0, 300));
const filledCount = (row: Row): number => row.cells.filter(Boolean).length;

export const errorAt = (label: string, row: Row | undefined, message: string): SitetrawlError =>
  usageError(`${label}, line ${row?.line ?? 1}: ${message}`);

export const quote = (cell = ''): string => `"${shorten(cell, 80)}"`;

function urlColumnOf(rows: Row[]): number | undefined {
  const counts: number[] = [];
  for (const { cells } of rows) {
    const column = cells.findIndex((cell) => isUrl(cell));
    if (column >= 0) counts[column] = (counts[column] ?? 0) + 1;
  }
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  return most === 0 ? undefined : counts.indexOf(most);
}

/** The sheet's table, if most of its rows name a page. Titles, totals and repeated headers are left out. */
export function findUrlTable({ label, rows: all }: Sheet): UrlTable | undefined {
  const urlColumn = urlColumnOf(all);
  if (urlColumn === undefined) return undefined;
  const hasUrl = (row: Row): boolean => isUrl(row.cells[urlColumn]);
  // A title may be the site's own address, alone in its row and above the header.
  const isTitle = (row: Row, next?: Row): boolean =>
    filledCount(row) === 1 && next !== undefined && !hasUrl(next) && row === all.find(hasUrl);
  const start = all.findIndex((row, at) => hasUrl(row) && !isTitle(row, all[at + 1]));
  if (start < 0) return undefined;
  const header = all[start - 1];
  const rows = all.slice(start).filter(hasUrl);
  const others = all.filter((row) => !hasUrl(row));
  // Most rows must be URLs. A table of search queries has a few too, because some people search for an address.
  const headerWidth = header ? filledCount(header) : 0;
  const isData = (row: Row): boolean => filledCount(row) >= headerWidth && row.cells.some((cell) => /^\d/.test(cell));
  if (others.filter(isData).length > rows.length) return undefined;
  const startsWithOtherData = /^\d+$/.test(header?.cells[urlColumn + 1] ?? '');
  if (startsWithOtherData && !isPartOfUrl(header?.cells[urlColumn] ?? '')) return undefined;
  const stray = others.find(
    (row) =>
      row.line >= (header?.line ?? 0) &&
      (isPartOfUrl(row.cells[urlColumn] ?? '') || row.cells.some((cell) => isUrl(cell))),
  );
  if (stray) {
    const cause = `${quote(stray.cells[urlColumn])} is not a full URL.`;
    throw errorAt(label, stray, `${cause} Correct the row, or pass the export as it was downloaded.`);
  }
  return { label, header, urlColumn, rows: rows.map((row) => ({ ...row, url: row.cells[urlColumn] ?? '' })) };
}
