// Dates as pages show them to readers, such as "5. Juni 2015" or "May 19, 2020".
import { formatTime, timeOf } from './dates.ts';

/** Each month's names in English, German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages and Polish. */
const MONTH_NAMES = [
  'january januar jänner janvier enero janeiro gennaio januari stycznia',
  'february februar février febrero fevereiro febbraio februari lutego',
  'march märz mrz mars marzo março maart mrt marts marca',
  'april avril abril aprile kwietnia',
  'may mai mayo maio maggio mei maj maja',
  'june juni juin junio junho giugno czerwca',
  'july juli juillet julio julho luglio lipca',
  'august août agosto augustus augusti sierpnia',
  'september septembre septiembre setembro settembre września',
  'october oktober octobre octubre outubro ottobre października',
  'november novembre noviembre novembro listopada',
  'december dezember décembre diciembre dezembro dicembre desember grudnia',
].map((names) => names.split(' '));

const FORMS = [
  /(?<!\d)(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?!\d)/,
  /(?<![\d.])(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})/,
  /(?<!\d)(?<day>\d\d?)(?:\.|st|nd|rd|th|er)? ?(?:de |of )?(?<month>\p{L}{3,12})\.?,? (?:de )?(?<year>\d{4})/u,
  /(?<!\p{L})(?<month>\p{L}{3,12})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/u,
];
/** Whether the day or the month comes first depends on the country. */
const EITHER_ORDER = /(?<!\d)(\d\d?)[/-](\d\d?)[/-](\d{4})/;

/** 1 for January, from a number, a name or the start of a name. 0 when that could be several months, or none. */
function monthOf(written: string): number {
  if (/^\d/.test(written)) return Number(written);
  const start = written.toLowerCase();
  const isMonth = (names: string[]): boolean => names.some((name) => name.startsWith(start));
  const index = MONTH_NAMES.findIndex(isMonth);
  return index === MONTH_NAMES.findLastIndex(isMonth) ? index + 1 : 0;
}

function dayOf(year: string | undefined, month: number, day: string | number | undefined): string | undefined {
  const timeMs = timeOf([year, month, day]);
  return timeMs === undefined ? undefined : formatTime(timeMs).slice(0, 10);
}

/** The day that a short text names, as `YYYY-MM-DD`. One that could be read in two ways, such as 03/04/2024, gives none. */
export function findWrittenDay(text: string): string | undefined {
  for (const form of FORMS) {
    const { year, month = '', day } = form.exec(text)?.groups ?? {};
    const found = year && dayOf(year, monthOf(month), day);
    if (found) return found;
  }
  const [, first, second, year] = EITHER_ORDER.exec(text) ?? [];
  const dayFirst = dayOf(year, Number(second), first);
  const monthFirst = dayOf(year, Number(first), second);
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}
