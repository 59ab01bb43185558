// Which column of a table holds what.
import type { Row } from '../tables/rows.ts';
import { isFullUrl, looksLikeUrl } from './addresses.ts';
import { namesMark } from './marks.ts';
import { errorAt } from './record.ts';
import { filled, isClearlyDate, isClearlyPriority, nameOf, parseFrequency } from './values.ts';

export type Field = 'url' | 'lastmod' | 'changefreq' | 'priority';
export type Columns = { url: number } & Partial<Record<Field, number>>;

/** In order of preference, for a header that has several. */
const NAMES: Record<Field, string[]> = {
  url: 'loc url urls pageurl fullurl address location permalink link links page pages toppages path'.split(' '),
  lastmod:
    'lastmod lastmodified lastmodifieddate lastmodification datemodified modifieddate modified modifiedat lastupdated lastupdate updated updatedat date'.split(
      ' ',
    ),
  changefreq: ['changefreq', 'changefrequency', 'frequency', 'freq'],
  priority: ['priority', 'prio'],
};
/** Header names that are trusted only in a crawler's export. In other tables, such columns are recognised by their values. */
const ADDRESS_IN_OTHER_LANGUAGES = ['adresse', 'direccion', 'indirizzo'];
const VALUE_TESTS: [Field, (cell: string) => boolean][] = [
  ['lastmod', isClearlyDate],
  ['changefreq', (cell) => parseFrequency(cell) !== undefined],
  ['priority', isClearlyPriority],
];

export const isValue = (cell: string): boolean => VALUE_TESTS.some(([, matches]) => matches(cell));

/** A crawler's export starts with the address. */
const isTranslatedExport = (cells: string[]): boolean =>
  ADDRESS_IN_OTHER_LANGUAGES.includes(nameOf(cells[0] ?? '')) && cells.some(namesMark);

/** The two columns of a table of redirects, as shops and plugins name them. */
const REDIRECT_NAMES: [from: RegExp, to: RegExp][] = [
  [/^(?:redirect)?from(?:url|path)?$/, /^(?:redirect)?to(?:url|path)?$/],
  [/^old(?:url|path|address)?s?$/, /^new(?:url|path|address)?s?$/],
  [/^(?:source|origin|request)(?:url|path)?$/, /^(?:target|destination)(?:url|path)?$/],
];

/** The column of the old URLs and that of the new ones, if this is the header of a table of redirects. */
export function redirectColumns(cells: string[]): { from: number; to: number } | undefined {
  const names = cells.map(nameOf);
  if (names.some((name) => NAMES.url.includes(name))) return undefined;
  return REDIRECT_NAMES.map(([from, to]) => ({
    from: names.findIndex((name) => from.test(name)),
    to: names.findIndex((name) => to.test(name)),
  })).find(({ from, to }) => from >= 0 && to >= 0);
}

export const isHeader = (cells: string[]): boolean =>
  (cells.some((cell) => NAMES.url.includes(nameOf(cell))) ||
    isTranslatedExport(cells) ||
    redirectColumns(cells) !== undefined) &&
  !cells.some(looksLikeUrl);

export const namesValues = (cells: string[]): boolean =>
  cells.some((cell) => VALUE_TESTS.some(([field]) => NAMES[field].includes(nameOf(cell))));

export function namedColumns({ cells, line }: Row, label: string): Columns {
  const names = cells.map(nameOf);
  const columns: Columns = { url: redirectColumns(cells)?.from ?? 0 };
  for (const field of Object.keys(NAMES) as Field[]) {
    const name = NAMES[field].find((each) => names.includes(each));
    if (name === undefined) continue;
    if (names.indexOf(name) !== names.lastIndexOf(name))
      throw errorAt({ label, line }, `two columns are named ${name}. Rename or remove one.`);
    columns[field] = names.indexOf(name);
  }
  return columns;
}

/** The columns of a table with no header, inferred from the values in its first rows. */
export function inferColumns(first: Row, rows: Row[], label: string): Columns {
  const fullUrl = first.cells.findIndex(isFullUrl);
  const columns: Columns = { url: fullUrl < 0 ? first.cells.findIndex(looksLikeUrl) : fullUrl };
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  for (let column = 0; column < width; column++) {
    if (column === columns.url) continue;
    const cells = rows.flatMap((row) => filled(row.cells[column]) ?? []);
    // A bare 0 or 1 could be a priority or a count, so it is not used as evidence.
    const informative = cells.filter((cell) => !/^[01]$/.test(cell));
    const [field] =
      VALUE_TESTS.find(([, matches]) => informative.filter(matches).length * 2 >= Math.max(1, informative.length)) ??
      [];
    if (field === undefined) continue;
    if (columns[field] !== undefined)
      throw errorAt(
        { label, line: first.line },
        `two columns could be the ${field}. Add a header row that names the columns url and ${field}.`,
      );
    columns[field] = column;
  }
  return columns;
}
