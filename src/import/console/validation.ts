// The table of a validation, which also lists the URLs that no longer have the issue.
import { errorAt, quote, type UrlTable } from './url-table.ts';

const PASSED =
  /^(?:passed|bestanden|réussie?|réussite|correct[ao]|superad[ao]|superat[ao]|aprovad[ao]|geslaagd|合格|통과|通过)$/i;
const NOT_PASSED =
  /^(?:pending|failed|other|ausstehend|fehlgeschlagen|sonstiges?|en attente|échec|autre|pendiente|error|otros?|in (?:attesa|sospeso)|non riuscit[ao]|altro|pendente|falha|outros?|in behandeling|mislukt|overig|保留|不合格|失敗|その他)$/i;

/** The column that says how each URL fared, if the table has one in a known language. */
export function statusColumnOf({ rows }: UrlTable): number | undefined {
  for (const { cells } of rows) {
    const column = cells.findIndex((cell) => PASSED.test(cell) || NOT_PASSED.test(cell));
    if (column >= 0) return column;
  }
  return undefined;
}

export function withoutPassedRows(table: UrlTable): UrlTable {
  const column = statusColumnOf(table);
  if (column !== undefined)
    return { ...table, rows: table.rows.filter(({ cells }) => !PASSED.test(cells[column] ?? '')) };
  const [first] = table.rows;
  const status = first?.cells[table.urlColumn + 2];
  if (!status) return table;
  const cause = `it is not known whether the validation status ${quote(status)} means that the URL passed.`;
  throw errorAt(table.label, first, `${cause} Export the reason's own list of URLs, or export in English.`);
}
