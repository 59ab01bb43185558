// The cells beside a URL, as people and spreadsheets write them.
import { CHANGE_FREQUENCIES, type ChangeFrequency } from '../../model/entry.ts';
import { formatTime, timeOf } from '../../text/dates.ts';
import type { DateCandidates } from '../../text/written-dates.ts';
import { dateCandidates } from '../tables/dates.ts';

const NO_VALUE = /^(?:|[-–—]+|#?n\/?a|nan|nat|null|none|\\N|0000-00-00(?: 00:00:00)?)$/i;
const TIME = /(?<![\d:])(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?\s?(.*)$/i;
const MAX_DATE_LENGTH = 80;

/** The cell's text, or undefined if it is empty or a placeholder for a missing value. */
export const filled = (cell: string | undefined): string | undefined =>
  cell === undefined || NO_VALUE.test(cell) ? undefined : cell;

export function parseFrequency(cell: string): ChangeFrequency | undefined {
  const word = cell.toLowerCase();
  return CHANGE_FREQUENCIES.find((frequency) => frequency === word);
}

export function parsePriority(cell: string): number | undefined {
  const match = /^'?\+?(\d{1,3}(?:[.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d\d?)?\s?(%)?$/i.exec(cell);
  if (!match) return undefined;
  const value = Number(`${match[1]?.replace(',', '.')}${match[2] ?? ''}`) / (match[3] ? 100 : 1);
  // Spreadsheets leave noise such as 0.30000000000000004.
  const priority = Number(value.toFixed(6));
  return priority <= 1 ? priority : undefined;
}

/** The lastmod if the day comes first, and if the month does. A time is kept only with its zone. */
export function lastmodCandidates(cell: string): DateCandidates {
  if (cell.length > MAX_DATE_LENGTH) return [undefined, undefined];
  if (/^1\d{9}(?:\d{3})?$/.test(cell)) {
    const unixTime = formatTime(Number(cell.slice(0, 10)) * 1000);
    return [unixTime, unixTime];
  }
  const [dayFirst, monthFirst] = dateCandidates(cell);
  const time = TIME.exec(cell);
  if (!time) return [dayFirst, monthFirst];
  const [, hours, minutes, seconds, half, rest = ''] = time;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const zone = rest.replace(/ ?\(.*\)$/, '') || undefined;
  const withTime = (day: string | undefined): string | undefined => {
    const timeMs = day === undefined ? undefined : timeOf([...day.split('-'), hour, minutes, seconds], zone);
    if (timeMs === undefined) return undefined;
    return zone ? formatTime(timeMs) : day;
  };
  return [withTime(dayFirst), withTime(monthFirst)];
}

/** Whether the cell is a date that cannot be mistaken for an id or a part of a URL. */
export const isClearlyDate = (cell: string): boolean =>
  !/^[\d,]*$|^\d+\.\d+$|[a-z]\/|\/[a-z]+$|[&=?]|\.[a-z]{3,4}$/i.test(cell.slice(0, MAX_DATE_LENGTH)) &&
  /^(?:'?\d|[a-z]{3,9}[ ,.])/i.test(cell) &&
  lastmodCandidates(cell).some(Boolean);

export const isClearlyPriority = (cell: string): boolean => /[.,%]/.test(cell) && parsePriority(cell) !== undefined;

/** A column's title without its case, accents, spaces and marks. */
export const nameOf = (cell: string): string =>
  cell
    .slice(0, 80)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\(.*\)|[^a-z\d]/g, '');
