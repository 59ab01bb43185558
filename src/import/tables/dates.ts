// The date in a table's cell: as a person wrote it, or as a bare number from a spreadsheet or a database.
import { type DateCandidates, writtenDayCandidates } from '../../text/written-dates.ts';
import { dateOfSerial } from './xlsx.ts';

const SERIAL_NUMBER = /^\d{5}(?:[.,]\d+)?$/;
const DIGITS_ONLY = /^(\d{4})(\d\d)(\d\d)$/;

export function dateCandidates(cell: string): DateCandidates {
  // Spreadsheets put an apostrophe before a value to keep it as text.
  const text = cell.slice(0, 60).replace(/\s+/g, ' ').replace(/^'/, '');
  if (!SERIAL_NUMBER.test(text)) return writtenDayCandidates(text.replace(DIGITS_ONLY, '$1-$2-$3'));
  const day = dateOfSerial(Number.parseInt(text, 10))?.slice(0, 10);
  return [day, day];
}
