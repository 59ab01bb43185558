// The tables of the Page indexing report: the indexed pages, or those left out for one reason.
import type { ConsoleTable } from '../../model/evidence.ts';
import { dateCandidates } from '../tables/dates.ts';
import type { SheetGroup } from '../tables/sheets.ts';
import { hasReportName, isOtherIssue, listsItems, namedView } from './report-kind.ts';
import { errorAt, quote, type UrlTable } from './url-table.ts';
import { statusColumnOf, withoutPassedRows } from './validation.ts';

const NEVER = '1970-01-01';
const NO_DATE = /^(?:|-+|[–—]|#?n\/?a|null|none|never)$/i;
const ISSUE_LABEL = /^(?:issue|probl[eè]m[ae]?|probleem|incidencia|sorun|проблема|問題|问题|문제):?$/i;
const SITEMAP_LABEL = /site ?map|plan du site|mapa (?:del|do|witryny)|site haritası|サイトマップ|사이트맵|站点地图/i;
/** Matches the reasons about another canonical. In any language, no other reason holds the word Google. */
const OTHER_CANONICAL = /google(?!bot)|not selected as canonical/i;
/** Two "issues" list pages that are indexed all the same: one blocked by robots.txt, one without content. */
const INDEXED_ANYWAY =
  /^(?:indexed|indexiert|indexée|indexada|indicizzata|geïndexeerd|se ha indexado)[ ,]|^(?:page|página|pagina) (?:indexed|indexée|indexada|indicizzata)|^seite ohne inhalt|インデックスに登録(?:しました|されています)/i;

/** The filled cells of the Metadata sheet below its header: a row for the sitemap, and one for the issue if any. */
function metadataOf(group: SheetGroup, table: UrlTable): string[][] | undefined {
  const candidates = group.sheets
    .filter((sheet) => sheet.label !== table.label)
    .map((sheet) => sheet.rows.map((row) => row.cells.filter(Boolean)).filter((cells) => cells.length === 2));
  const isLabelled = (rows: string[][]): boolean =>
    rows.some(([name = '']) => ISSUE_LABEL.test(name) || SITEMAP_LABEL.test(name));
  const hasShape = (rows: string[][]): boolean =>
    rows.length >= 2 && rows.length <= 3 && rows.every(([name = '']) => !/\d/.test(name));
  return candidates.find(isLabelled) ?? candidates.find(hasShape);
}

/** The row that holds the issue: its label, and Google's words. */
function issueIn(metadata: string[][]): string[] | undefined {
  const labelled = metadata.find(([name = '']) => ISSUE_LABEL.test(name));
  const sitemapAt = metadata.findIndex(([name = '']) => SITEMAP_LABEL.test(name));
  return labelled ?? metadata[sitemapAt < 0 ? 2 : sitemapAt + 1];
}

/** The column of dates: next to the URLs, unless a spreadsheet has moved it. */
function dateColumnOf({ rows, urlColumn }: UrlTable): number {
  const isDate = (cell: string): boolean => !/^\d{1,4}$/.test(cell) && dateCandidates(cell).some(Boolean);
  if (rows.some((row) => isDate(row.cells[urlColumn + 1] ?? ''))) return urlColumn + 1;
  const found = rows[0]?.cells.findIndex((cell, column) => column !== urlColumn && isDate(cell)) ?? -1;
  return found < 0 ? urlColumn + 1 : found;
}

/** Whether 01/02/2024 has its day or its month first is settled by the other dates in the column. */
function datedRows(table: UrlTable): { url: string; lastCrawled?: string }[] {
  const column = dateColumnOf(table);
  const cells = table.rows.map((row) => row.cells[column] ?? '');
  const candidates = cells.map((cell) => (NO_DATE.test(cell) ? [NEVER, NEVER] : dateCandidates(cell)));
  const orders = [0, 1].filter((order) => candidates.every((dates) => dates[order] || !dates.some(Boolean)));
  return table.rows.map((row, at) => {
    const dates = new Set(
      (orders.length > 0 ? orders : [0, 1]).map((order) => candidates[at]?.[order]).filter(Boolean),
    );
    const [date] = dates;
    if (date === undefined || dates.size > 1) {
      const cause = date ? `could be ${[...dates].join(' or ')}` : 'is not a date';
      const advice = 'Write dates as YYYY-MM-DD, or pass the export as it was downloaded.';
      throw errorAt(table.label, row, `${quote(cells[at])} ${cause}. ${advice}`);
    }
    // The start of 1970 falls on the day before in time zones west of Greenwich.
    return date <= NEVER ? { url: row.url } : { url: row.url, lastCrawled: date };
  });
}

export function indexingTable(group: SheetGroup, table: UrlTable, truncated: boolean): ConsoleTable {
  const tableError = (message: string) => errorAt(table.label, table.header ?? table.rows[0], message);
  const view = namedView(group.path);
  const metadata = metadataOf(group, table);
  const [label = '', reason] = (metadata && issueIn(metadata)) ?? [];
  if (!view && (hasReportName(group.path) || listsItems(table) || (reason && isOtherIssue(label, reason)))) {
    const cause = `this export is of another report${reason ? `, about ${quote(reason)}` : ''}, and says nothing of indexing.`;
    throw tableError(
      `${cause} Pass one from Performance or from Indexing > Pages, under the name that Google gave it.`,
    );
  }

  const isValidation = view === 'validation' || (view !== 'valid' && statusColumnOf(table) !== undefined);
  const current = isValidation ? withoutPassedRows(table) : table;
  if (reason && !INDEXED_ANYWAY.test(reason)) {
    const isOtherCanonical = OTHER_CANONICAL.test(reason);
    return { kind: 'not-indexed', truncated, reason, isOtherCanonical, rows: datedRows(current) };
  }
  const rows = current.rows.map(({ url }) => ({ url }));
  if (reason) return { kind: 'indexed', truncated, remark: reason, isBlocked: /robots/i.test(reason), rows };
  const listsExcluded = isValidation || view === 'drilldown';
  if (view === 'valid' || (metadata && !listsExcluded)) return { kind: 'indexed', truncated, rows };
  const cause = listsExcluded
    ? 'this table does not say why its URLs are not indexed.'
    : 'this table has no impressions, and does not say whether its URLs are indexed.';
  throw tableError(`${cause} Pass the whole zip or Excel file from Search Console, with its Metadata table.`);
}
