// The sheets of an Excel workbook, as text. read-excel-file is not used: it pads every row to the widest, so one
// stray cell far to the right exhausts memory, and it fails on cells that have no reference, which the format allows.
import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { usageError } from '../../model/errors.ts';
import { decodeFile } from '../../text/text-decoder.ts';
import { type Row, type Sheet, toRow } from './rows.ts';

type Attributes = Record<string, string | undefined>;
type OnElement = (name: string, attributes: Attributes, text: string, parent?: string) => void;

const WORKBOOK = 'xl/workbook.xml';
const DAY_MS = 86_400_000;
/** Cells further right are left out, so that a few stray ones cannot make every row huge. */
const MAX_COLUMNS = 256;

export const isWorkbook = (files: Map<string, Buffer>): boolean => files.has(WORKBOOK);

/** Calls `onElement` as each element closes, with names free of their prefixes. */
function walk(xml: Buffer | undefined, onElement: OnElement): void {
  if (!xml) return;
  const open: { name: string; text: string }[] = [];
  const parser = new SaxesParser();
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on('opentag', ({ name }) => void open.push({ name: name.slice(name.indexOf(':') + 1), text: '' }));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', ({ attributes }) => {
    const element = open.pop();
    if (element) onElement(element.name, attributes as Attributes, element.text, open.at(-1)?.name);
  });
  parser.write(decodeFile(xml)).close();
}

function sharedStrings(xml: Buffer | undefined): string[] {
  const strings: string[] = [];
  let gathered = '';
  walk(xml, (name, _, text, parent) => {
    // `rPh` holds a guide to pronunciation.
    if (name === 't' && parent !== 'rPh') gathered += text;
    if (name !== 'si') return;
    strings.push(gathered);
    gathered = '';
  });
  return strings;
}

/** For each cell style, whether it shows a number as a date. */
function dateStyles(xml: Buffer | undefined): boolean[] {
  const formats = new Map<number, string>();
  const styles: boolean[] = [];
  walk(xml, (name, { numFmtId, formatCode = '' }, _, parent) => {
    const id = Number(numFmtId);
    if (name === 'numFmt') formats.set(id, formatCode.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''));
    if (name !== 'xf' || parent !== 'cellXfs') return;
    const isBuiltInDate = (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58);
    styles.push(formats.has(id) ? /[dy]/i.test(formats.get(id) ?? '') : isBuiltInDate);
  });
  return styles;
}

/** A spreadsheet's day number as `YYYY-MM-DD`, with the time if it has one. */
export function dateOfSerial(serial: number, from1904 = false): string | undefined {
  if (!(serial >= 0 && serial < 2_900_000)) return undefined;
  const timeMs =
    (from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30)) + Math.round(serial * (DAY_MS / 1000)) * 1000;
  return new Date(timeMs).toISOString().slice(0, timeMs % DAY_MS === 0 ? 10 : 19);
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}

function readRows(xml: Buffer, textOf: (value: string, cell: Attributes) => string): Row[] {
  const rows: Row[] = [];
  let cells: string[] = [];
  let value = '';
  let column = -1;
  let line = 0;
  walk(xml, (name, attributes, text, parent) => {
    if (name === 'v' || (name === 't' && parent !== 'rPh')) value += text;
    if (name === 'c') {
      column = columnOf(attributes.r) ?? column + 1;
      if (value !== '' && column < MAX_COLUMNS) cells[column] = textOf(value, attributes);
      value = '';
    } else if (name === 'row') {
      line = Number(attributes.r) || line + 1;
      const row = toRow(cells, line);
      if (row) rows.push(row);
      cells = [];
      column = -1;
    }
  });
  return rows;
}

function readSheets(files: Map<string, Buffer>, label: string): Sheet[] {
  const paths = new Map<string | undefined, string>();
  walk(files.get('xl/_rels/workbook.xml.rels'), (_, { Id, Target }) => {
    if (Target) paths.set(Id, posix.resolve('/xl', Target).slice(1));
  });
  const names = new Map<string | undefined, string | undefined>();
  let from1904 = false;
  walk(files.get(WORKBOOK), (name, attributes) => {
    if (name === 'workbookPr') from1904 = ['1', 'true'].includes(attributes.date1904 ?? '');
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    if (name === 'sheet') names.set(paths.get(id), attributes.name);
  });
  const strings = sharedStrings(files.get('xl/sharedStrings.xml'));
  const isDate = dateStyles(files.get('xl/styles.xml'));
  const textOf = (value: string, { t: type = 'n', s: style = '0' }: Attributes): string => {
    if (type === 's') return strings[Number(value)] ?? '';
    if (type !== 'n') return value;
    return (isDate[Number(style)] && dateOfSerial(Number(value), from1904)) || String(Number(value));
  };
  return [...names].map(([path, name]) => {
    const xml = files.get(path ?? '');
    if (!xml) throw new Error('A sheet is missing.');
    return { label: `${label} (sheet ${name})`, rows: readRows(xml, textOf) };
  });
}

/** Reads the unzipped `files` of a workbook. */
export function readWorkbook(files: Map<string, Buffer>, label: string): Sheet[] {
  try {
    return readSheets(files, label);
  } catch {
    throw usageError(`${label} is a damaged Excel workbook. Download or save it again.`);
  }
}
