// The records of a table: a CSV file or a sheet.
import { joinWords } from '../../model/text.ts';
import type { Row } from '../tables/rows.ts';
import { looksLikeUrl, unwrapped } from './addresses.ts';
import { type Columns, inferColumns, isHeader, namedColumns, redirectColumns } from './columns.ts';
import { type MarkColumn, markColumns, markOf } from './marks.ts';
import { errorAt, type ListRecord, type Notes, quoted } from './record.ts';
import { filled } from './values.ts';

const BATCH_ROWS = 1000;

const textOf = ({ cells }: Row): string => quoted(cells.filter(Boolean).join(' '));
const isComment = ({ cells }: Row): boolean => /^(?:#(?!\d+$)|```)/.test(cells[0] ?? '');
const usedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

interface Layout {
  columns: Columns;
  header?: Row;
  marks: MarkColumn[];
  /** The line where the records start. */
  firstLine: number;
  width: number;
}

/** Only a column that is named for it proves a redirect. A `Source` and a `Target` may be the ends of a link. */
function redirectMarks({ cells }: Row): MarkColumn[] {
  const column = redirectColumns(cells)?.to ?? -1;
  const title = cells[column] ?? '';
  return /redirect|new/i.test(title) ? [{ column, title, read: () => 'redirected' }] : [];
}

function layoutOf(rows: Row[], label: string, notes: Notes): Layout | undefined {
  const headerAt = rows.findIndex(({ cells }) => isHeader(cells));
  // A title may hold the site's URL. A single cell above a wider header is a title, not a record.
  const isAboveHeader = (row: Row, at: number): boolean =>
    at < headerAt && headerAt < 5 && usedWidth(row) === 1 && usedWidth(rows[headerAt] as Row) > 1;
  const dataAt = rows.findIndex(
    (row, at) => !isComment(row) && !isAboveHeader(row, at) && row.cells.some(looksLikeUrl),
  );
  const [first] = dataAt < 0 ? [] : rows.slice(dataAt);
  const above = first ? rows.slice(0, dataAt) : rows;
  const headers = above.filter(({ cells }) => isHeader(cells));
  const header = headers.find((row) => headers.every((other) => usedWidth(other) <= usedWidth(row)));
  if (!first) {
    if (rows[0]) notes.add(`empty ${label}`, { label, line: rows[0].line }, () => 'skipped this table: it has no URL');
    return undefined;
  }
  const firstLine = header ? header.line + 1 : first.line;
  for (const row of above.filter((each) => each.line < firstLine && each !== header && !isComment(each)))
    notes.add('title', { label, line: row.line }, () => `skipped ${textOf(row)} as a title`);

  const data = rows.slice(dataAt).filter((row) => !isComment(row));
  const columns = header ? namedColumns(header, label) : inferColumns(first, data, label);
  const place = { label, line: (header ?? first).line };
  const width = header ? header.cells.length : Math.max(...data.map(({ cells }) => cells.length));
  const marks = header ? [...markColumns(header, data), ...redirectMarks(header)] : [];
  const used = [...Object.values(columns), ...marks.map(({ column }) => column)];
  const ignored = Array.from({ length: width }, (_, column) => column)
    .filter((column) => !used.includes(column) && data.some(({ cells }) => cells[column]))
    .map((column) => (header?.cells[column] ? quoted(header.cells[column]) : `${column + 1}`));
  if (!header) {
    const roles = Object.entries(columns).map(([field, column]) => `column ${column + 1} as ${field}`);
    notes.add(`columns ${label}`, place, () => `with no header, read ${joinWords(roles, 'and')}`);
  }
  if (ignored.length > 0) notes.add(`ignored ${label}`, place, () => `ignored column ${joinWords(ignored, 'and')}`);
  return { columns, header, marks, firstLine, width };
}

function recordsOf(
  rows: Row[],
  { columns, header, marks, firstLine, width }: Layout,
  label: string,
  notes: Notes,
): ListRecord[] {
  return rows.flatMap((row) => {
    const { line, cells } = row;
    const cell = (column = -1): string | undefined => filled(cells[column]?.normalize('NFKC'));
    const url = unwrapped(cells[columns.url] ?? '');
    if (line < firstLine || (isComment(row) && !looksLikeUrl(url))) return [];
    if (header && url === header.cells[columns.url]) {
      notes.add('header', { label, line }, () => 'skipped a repeat of the header');
      return [];
    }
    if (usedWidth(row) > width)
      throw errorAt(
        { label, line },
        'this row has more cells than the table has columns. Put quotes around a URL or a number that holds the separator.',
      );
    const values = { lastmod: cell(columns.lastmod), changefreq: cell(columns.changefreq) };
    return { label, line, url, ...values, priority: cell(columns.priority), mark: markOf(cells, marks) };
  });
}

export async function* tableRecords(
  rows: AsyncIterable<Row> | Iterable<Row>,
  label: string,
  notes: Notes,
): AsyncGenerator<ListRecord[]> {
  const batch: Row[] = [];
  let layout: Layout | undefined;
  for await (const row of rows) {
    if (batch.push(row) < BATCH_ROWS) continue;
    layout ??= layoutOf(batch, label, notes);
    if (!layout) return;
    yield recordsOf(batch.splice(0), layout, label, notes);
  }
  layout ??= layoutOf(batch, label, notes);
  if (layout) yield recordsOf(batch, layout, label, notes);
}
