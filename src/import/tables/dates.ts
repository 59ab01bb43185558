// Dates as people type them and as spreadsheets write them.
import { monthNumber, timeOf } from '../../text/dates.ts';
import { dateOfSerial } from './xlsx.ts';

/** What a date means if its day comes first, and if its month does. Most formats mean the same both ways. */
export type DateCandidates = [dayFirst: string | undefined, monthFirst: string | undefined];

function dayOf(year = '', month: string | number = '', day = ''): string | undefined {
  const century = year.length === 2 ? (Number(year) < 70 ? '20' : '19') : '';
  const timeMs = timeOf([century + year, month, day]);
  return timeMs === undefined ? undefined : new Date(timeMs).toISOString().slice(0, 10);
}

function plainDate(text: string): string | undefined {
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) return dateOfSerial(Number.parseInt(text, 10))?.slice(0, 10);
  const yearFirst = /^(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)(?!\d)/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return dayOf(yearFirst[1], yearFirst[2], yearFirst[3]);
  const dotted = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\b/.exec(text);
  if (dotted) return dayOf(dotted[3], dotted[2], dotted[1]);
  const dayFirst = /\b(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?([a-z]{3,})\.?[ ,/-]*(\d{4}|\d\d)\b/i.exec(text);
  if (dayFirst && monthNumber(dayFirst[2] ?? ''))
    return dayOf(dayFirst[3], monthNumber(dayFirst[2] ?? ''), dayFirst[1]);
  const named = /\b([a-z]{3,})\.?[ -](\d\d?)(?:st|nd|rd|th)?[ ,-]+(\d{4}|\d\d)\b/i.exec(text);
  return named ? dayOf(named[3], monthNumber(named[1] ?? ''), named[2]) : undefined;
}

export function dateCandidates(cell: string): DateCandidates {
  const text = cell.slice(0, 60).replace(/\s+/g, ' ').replace(/^'/, '');
  const open = /^(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)\b/.exec(text);
  if (open) return [dayOf(open[3], open[2], open[1]), dayOf(open[3], open[1], open[2])];
  const date = plainDate(text);
  return [date, date];
}
