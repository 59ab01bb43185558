/** A row that holds something. Its cells are trimmed. */
export interface Row {
  /** The line of the file where it starts, or its number in a sheet. */
  line: number;
  cells: string[];
}

/** A CSV file, or one sheet of a workbook. */
export interface Sheet {
  /** How a message names it. */
  label: string;
  rows: Row[];
}

/** The row of `cells`, or undefined when all are empty. */
export function toRow(cells: string[], line: number): Row | undefined {
  const trimmed = Array.from(cells, (cell) => cell?.trim() ?? '');
  return trimmed.some(Boolean) ? { line, cells: trimmed } : undefined;
}
