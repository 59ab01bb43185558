// Dates as people write them, on a page or in a table: "5. Juni 2015", "May 19, 2020", "19/05/2020".
import { formatTime, timeOf } from './dates.ts';

/** Each month's names in English, German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages and Polish. */
export const MONTH_NAMES: string[][] = [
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

/** What a date means if its day comes first, and if its month does. Most forms mean the same both ways. */
export type DateCandidates = [dayFirst: string | undefined, monthFirst: string | undefined];

/** The parts of the patterns that depend on where a date is written. Each is the source of a regular expression. */
interface Spelling {
  /** What must come before a date that is all numbers. */
  start: string;
  /** The year, where it comes last. */
  year: string;
  /** What separates the numbers when the year comes first. */
  numberGap: string;
  /** What separates a month's name from the day or the year after it. */
  nameGap: string;
  /** What may separate a day from the month's name after it. */
  dayGap: string;
}

interface Forms {
  certain: RegExp[];
  /** Whether the day or the month comes first depends on the country. */
  eitherOrder: RegExp;
}

function formsOf({ start, year, numberGap, nameGap, dayGap }: Spelling): Forms {
  const day = String.raw`(?<day>\d\d?)`;
  const month = String.raw`(?<month>\d\d?)`;
  const name = String.raw`(?<month>\p{L}{3,12})\.?`;
  const lastYear = `(?<year>${year})`;
  const certain = [
    String.raw`${start}(?<year>\d{4})${numberGap}${month}${numberGap}${day}(?!\d)`,
    String.raw`${start}(?<!\.)${day}\. ?${month}\. ?${lastYear}`,
    String.raw`(?<![\d:])${day}(?:\.|st|nd|rd|th|er)?${dayGap}(?:de |of )?${name}${nameGap}(?:de )?${lastYear}`,
    String.raw`^(?<year>\d{4}) ${name} ${day}$`,
    String.raw`(?<!\p{L})${name}${nameGap}${day}(?:st|nd|rd|th)?(?!\d)${nameGap}${lastYear}`,
  ];
  return {
    certain: certain.map((source) => new RegExp(source, 'iu')),
    eitherOrder: new RegExp(`${start}${day}[/.-]${month}[/.-]${lastYear}`),
  };
}

/** A page's text has many numbers that are no dates, so only the usual spellings count, with the year in full. */
const IN_TEXT = formsOf({
  start: String.raw`(?<!\d)`,
  year: String.raw`\d{4}`,
  numberGap: ' ?[-/.年년月월] ?',
  nameGap: ',? ',
  dayGap: ' ?',
});

/** A cell holds little but its date, so it may be spelled as loosely as `5-Jun-15`. */
const IN_CELL = formsOf({
  start: '^',
  year: String.raw`\d{4}\b|\d\d\b(?!:)`,
  numberGap: String.raw`\D{1,2}`,
  nameGap: '[ ,/-]*',
  dayGap: '[ /-]?',
});

/** 1 for January, from a number, a name or the start of a name. 0 when that could be several months, or none. */
function monthOf(written: string): number {
  if (/^\d/.test(written)) return Number(written);
  const start = written.toLowerCase();
  const isMonth = (names: string[]): boolean => names.some((name) => name.startsWith(start));
  const index = MONTH_NAMES.findIndex(isMonth);
  return index === MONTH_NAMES.findLastIndex(isMonth) ? index + 1 : 0;
}

function dayOf(year: string, month: string, day: string): string | undefined {
  const century = year.length === 2 ? (Number(year) < 70 ? '20' : '19') : '';
  const timeMs = timeOf([century + year, monthOf(month), day]);
  return timeMs === undefined ? undefined : formatTime(timeMs).slice(0, 10);
}

function candidatesIn(text: string, { certain, eitherOrder }: Forms): DateCandidates {
  for (const form of certain) {
    const { year, month = '', day = '' } = form.exec(text)?.groups ?? {};
    const found = year && dayOf(year, month, day);
    if (found) return [found, found];
  }
  const { year, month = '', day = '' } = eitherOrder.exec(text)?.groups ?? {};
  return year ? [dayOf(year, month, day), dayOf(year, day, month)] : [undefined, undefined];
}

/** The days that a short text may name, as `YYYY-MM-DD`. */
export const daysInText = (text: string): DateCandidates => candidatesIn(text, IN_TEXT);

/** The day that a short text names, as `YYYY-MM-DD`. One that could be read in two ways, such as 03/04/2024, gives none. */
export function findWrittenDay(text: string): string | undefined {
  const [dayFirst, monthFirst] = daysInText(text);
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

/** The days that a table's cell may name, as `YYYY-MM-DD`. The caller settles the order from the rest of the column. */
export const writtenDayCandidates = (cell: string): DateCandidates => candidatesIn(cell, IN_CELL);
