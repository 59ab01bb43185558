// Dates in the formats of protocols and logs. `Date.parse` would read some as local time, and "0" as a year.

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const ZONE_HOURS: Record<string, number> = {
  z: 0,
  gmt: 0,
  ut: 0,
  utc: 0,
  cet: 1,
  cest: 2,
  est: -5,
  edt: -4,
  cst: -6,
  cdt: -5,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};

const RFC_DATE =
  /^(?:[a-z]+,? +)?(\d{1,2})[ -]([a-z]{3})[a-z]*[ -](\d{4}|\d\d)(?: (\d\d?):(\d\d)(?::(\d\d))? ?(\S+)?)?$/i;
const ASCTIME_DATE = /^[a-z]{3} ([a-z]{3}) +(\d{1,2}) (\d\d):(\d\d):(\d\d) (\d{4})$/i;
const ISO_DATE =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
const LOG_DATE = /^(\d\d?)\/([a-z]{3})\/(\d{4})[: ](\d\d):(\d\d):(\d\d)(?:\.\d+)?(?: ?([+-]\d\d:?\d\d))?$/i;

/** 1 for January, from the three English letters that protocols use; 0 for anything else. */
const monthNumber = (name: string): number => MONTHS.indexOf(name.toLowerCase()) + 1;

function zoneOffsetMs(zone = 'z'): number {
  const numeric = /^(?:gmt|utc)?([+-])(\d\d):?(\d\d)?$/i.exec(zone);
  if (!numeric) return (ZONE_HOURS[zone.toLowerCase()] ?? Number.NaN) * 3_600_000;
  const hours = Number(numeric[2]);
  const minutes = Number(numeric[3] ?? 0);
  return hours > 14 || minutes > 59 ? Number.NaN : (numeric[1] === '-' ? -1 : 1) * (hours * 60 + minutes) * 60_000;
}

/** The time of year, month, day, hour, minute and second, or undefined when there is no such moment. */
export function timeOf(fields: (string | number | undefined)[], zone?: string): number | undefined {
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = fields.map((field) => Number(field ?? 0));
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const exists = midnight.getUTCFullYear() === year && midnight.getUTCMonth() === month - 1;
  const timeMs = midnight.getTime() + ((hour * 60 + minute) * 60 + second) * 1000 - zoneOffsetMs(zone);
  const inRange = year >= 1000 && timeMs < Date.UTC(10_000, 0) && hour < 24 && minute < 60 && second < 61;
  return exists && inRange ? timeMs : undefined;
}

function fullYear(digits: string): number {
  if (digits.length === 4) return Number(digits);
  const year = 2000 + Number(digits);
  return year > new Date().getUTCFullYear() + 50 ? year - 100 : year;
}

/** Caches the last result of `read`, since the pages of a site often carry the same date. */
export function memoiseLast<Value>(read: (text: string | undefined) => Value): (text: string | undefined) => Value {
  let last = { text: undefined as string | undefined, value: read(undefined) };
  return (text) => {
    if (text !== last.text) last = { text, value: read(text) };
    return last.value;
  };
}

/** Reads the three date forms of HTTP, and the RFC 822 dates of feeds. */
export function parseHttpDate(text: string | undefined): number | undefined {
  if (text === undefined || text.length > 60) return undefined;
  const rfc = RFC_DATE.exec(text.trim());
  if (rfc) return timeOf([fullYear(rfc[3] ?? ''), monthNumber(rfc[2] ?? ''), rfc[1], rfc[4], rfc[5], rfc[6]], rfc[7]);
  const asctime = ASCTIME_DATE.exec(text.trim());
  if (!asctime) return undefined;
  return timeOf([asctime[6], monthNumber(asctime[1] ?? ''), asctime[2], asctime[3], asctime[4], asctime[5]]);
}

/** Reads `10/Oct/2024:13:55:36 +0200` or ISO 8601. A time without a zone is UTC, as in W3C logs. */
export function parseLogTime(text: string): number | undefined {
  const log = LOG_DATE.exec(text);
  if (log) return timeOf([log[3], monthNumber(log[2] ?? ''), log[1], log[4], log[5], log[6]], log[7]);
  const iso = ISO_DATE.exec(text);
  return iso ? timeOf(iso.slice(1, 7), iso[7]) : undefined;
}

/** A time as a sitemap writes it, to the second. */
export const formatTime = (timeMs: number): string => `${new Date(timeMs).toISOString().slice(0, 19)}Z`;

/** An ISO 8601 or HTTP date as a sitemap writes it. A time with no zone is dropped, since we would have to invent one. */
export function toSitemapDate(text: string | undefined): string | undefined {
  const iso = ISO_DATE.exec(text?.trim() ?? '');
  const timeMs = iso ? timeOf(iso.slice(1, 7), iso[7]) : parseHttpDate(text);
  if (timeMs === undefined) return undefined;
  return iso && !iso[7] ? iso.slice(1, 4).join('-') : formatTime(timeMs);
}

/** How long a `Retry-After` header asks us to wait. */
export function parseRetryAfterMs(value: string | undefined, serverNowMs: number): number | undefined {
  if (value !== undefined && /^\s*\d+(?:\.\d+)?\s*$/.test(value)) return Math.min(Number(value), 1e9) * 1000;
  const untilMs = parseHttpDate(value);
  return untilMs === undefined ? undefined : Math.max(0, untilMs - serverNowMs);
}
