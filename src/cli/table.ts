import { type Line, line, type Piece } from './terminal.ts';

export interface Column {
  title: string;
  isNumber?: boolean;
}

const textOf = (piece: Piece): string => (typeof piece === 'string' ? piece : piece[1]);

/** A line for the titles, and one for each row, in aligned columns. */
export function tableLines(columns: Column[], rows: Piece[][]): Line[] {
  const allRows = [columns.map(({ title }): Piece => ['bold', title]), ...rows];
  const widths = columns.map((_, index) => Math.max(...allRows.map((row) => textOf(row[index] ?? '').length)));
  const cell = (piece: Piece, index: number): Piece[] => {
    const gap = index === 0 ? '' : '  ';
    const padding = ' '.repeat((widths[index] ?? 0) - textOf(piece).length);
    if (columns[index]?.isNumber) return [gap, padding, piece];
    return [gap, piece, index === columns.length - 1 ? '' : padding];
  };
  return allRows.map((row) => line(...row.flatMap(cell)));
}
