// Counts as Search Console writes them, and as spreadsheets write them back.

/** A whole number. Since it has no fraction, both 1.234 and 1,234 can only be thousands. */
export function parseCount(cell: string): number | undefined {
  if (cell.length > 30) return undefined;
  const text = cell.replace(/[\s'’]/g, '').replace(/^\+|[.,]00?$/g, '');
  if (/^(?:\d+|[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3})$/.test(text)) return Number(text.replace(/\D/g, ''));
  const scientific = /^\d[.,]?\d*e\+?\d\d?$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  return Number.isInteger(scientific) ? scientific : undefined;
}
