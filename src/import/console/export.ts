// Search Console exports, in any interface language.
import { type SitetrawlError, usageError } from '../../model/errors.ts';
import type { ConsoleTable } from '../../model/evidence.ts';
import type { DecodeOptions } from '../../text/text-decoder.ts';
import type { Sheet } from '../tables/rows.ts';
import { readSheetGroups, type SheetGroup } from '../tables/sheets.ts';
import { performanceScope } from './filters.ts';
import { indexingTable } from './indexing.ts';
import { impressionColumns, performanceRows } from './performance.ts';
import { errorAt, findUrlTable, quote, type UrlTable } from './url-table.ts';

const EXPORT_ROW_LIMIT = 1000;
const QUERIES = /^(?:top queries|query|queries)$|suchanfragen|requêtes|consultas|クエリ/i;
const REASON = /^(?:reason|grund|raison|motivo|reden|理由)$/i;

const isQueries = ({ rows }: Sheet): boolean => QUERIES.test(rows[0]?.cells[0] ?? '');

/** Filters and Metadata may give a URL, or two to compare, as the value of a named property. */
const isProperty = ({ rows, urlColumn }: UrlTable): boolean =>
  rows.every(({ cells }) => /^\D/.test(cells[urlColumn - 1] ?? '') && !cells[urlColumn + 1]) && rows.length <= 2;

function tablesIn(group: SheetGroup): ConsoleTable[] {
  const tables = group.sheets.filter((sheet) => !isQueries(sheet)).flatMap((sheet) => findUrlTable(sheet) ?? []);
  return tables
    .filter((table) => !isProperty(table))
    .map((table) => {
      const truncated = table.rows.length >= EXPORT_ROW_LIMIT;
      const columns = impressionColumns(table);
      if (columns.length === 0) return indexingTable(group, table, truncated);
      return {
        kind: 'performance',
        truncated,
        rows: performanceRows(table, columns),
        ...performanceScope(group, table),
      };
    });
}

/** The error for a file with no table of pages. It says which other export the file seems to be. */
function noPagesError(groups: SheetGroup[], fileName: string): SitetrawlError {
  const tops = groups
    .flatMap((group) => group.sheets)
    .flatMap(({ label, rows }) => rows.slice(0, 5).map((row) => ({ label, row })));
  const [first] = tops;
  if (!first) return usageError(`${fileName} is empty. Export the report from Search Console again.`);
  const headed = (name: RegExp) => tops.find(({ row }) => row.cells.some((cell) => name.test(cell)));
  const overview = headed(REASON) ?? (/coverage-\d{4}[^/\\]*$/i.test(fileName) ? first : undefined);
  if (overview) {
    const advice = 'In Indexing > Pages, open one reason or "View data about indexed pages", and export that.';
    return errorAt(
      overview.label,
      overview.row,
      `this is the indexing overview, which has counts but no URLs. ${advice}`,
    );
  }
  const bare = headed(/^(?:url|top pages)$/i);
  const queries = bare ? undefined : headed(QUERIES);
  if (queries) {
    const advice = 'Pass Pages.csv from the same export, or the whole zip.';
    return errorAt(queries.label, queries.row, `this table lists search queries, not pages. ${advice}`);
  }
  const { label, row } = bare ?? first;
  const advice = 'Pass a Search Console export that lists pages, from Performance or from Indexing > Pages.';
  return errorAt(label, row, `no column of full URLs follows ${quote(row.cells.join(', '))}. ${advice}`);
}

/** The tables of pages in a zip, an Excel workbook or a CSV file. There is at least one. */
export function readConsoleExport(bytes: Buffer, fileName: string, decoding?: DecodeOptions): ConsoleTable[] {
  const groups = readSheetGroups(bytes, fileName, decoding);
  const tables = groups.flatMap(tablesIn);
  if (tables.length === 0) throw noPagesError(groups, fileName);
  return tables;
}
