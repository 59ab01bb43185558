import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readCsv, streamCsv } from '../../../src/import/tables/csv.ts';
import { readSheetGroups } from '../../../src/import/tables/sheets.ts';
import { xlsx, zip } from './files.js';

async function streamed(bytes) {
  const rows = [];
  for await (const row of streamCsv(
    [...bytes].map((byte) => Buffer.of(byte)),
    'a.csv',
  ))
    rows.push(row);
  return rows;
}

test.each([
  ['commas', 'a,b\né,"1,5"', 2],
  ['semicolons', 'a;b\r\né;1,5\r\n', 2],
  ['tabs in UTF-16', Buffer.from('\ufeffa\tb\r\né\t1,5', 'utf16le'), 2],
  ['Windows-1252', Buffer.from('a;b\ré;1,5', 'latin1'), 2],
  ['empty rows', 'a,b\n\n,\né, "1,5"', 4],
  ['a line end inside quotes', 'a,"b\r\nc"\r\né,"1,5"', 3],
  ["Excel's hint", 'sep=;\na;b\né;1,5', 3],
])('reads a CSV file with %s, whole or streamed', async (_, file, line) => {
  const rows = readCsv(Buffer.from(file), 'a.csv');
  expect(rows.slice(1)).toEqual([{ line, cells: ['é', '1,5'] }]);
  expect(await streamed(Buffer.from(file))).toEqual(rows);
});

test('keeps empty cells between tabs', () => {
  expect(readCsv(Buffer.from('a\tb\tc\n\t\t3'), 'a.csv')[1].cells).toEqual(['', '', '3']);
});

test('names the line where an unclosed quote opens', async () => {
  const bytes = Buffer.from('a,b\n"c,d\ne,f\n');
  expect(() => readCsv(bytes, 'a.csv')).toThrow('a.csv, line 2:');
  await expect(streamed(bytes)).rejects.toThrow('a.csv, line 2:');
});

test('reads the text, numbers and dates of a workbook', () => {
  const [group] = readSheetGroups(xlsx({ One: [[], ['a &amp; b', 12, { serial: 45366 }]] }), 'a.xlsx');
  expect(group.sheets).toEqual([
    { label: 'a.xlsx (sheet One)', rows: [{ line: 2, cells: ['a & b', '12', '2024-03-15'] }] },
  ]);
});

test('reads a workbook whose cells have no references, or with a stray cell far to the right', () => {
  const cell = (text, attributes = '') => `<c t="inlineStr" ${attributes}><is><t>${text}</t></is></c>`;
  const rows = `<row>${cell('a')}${cell('b')}${cell('stray', 'r="XFD1"')}</row>`;
  const parts = unzipSync(xlsx({ One: [] }));
  parts['xl/worksheets/sheet1.xml'] = `<worksheet><sheetData>${rows}</sheetData></worksheet>`;
  expect(readSheetGroups(zip(parts), 'a.xlsx')[0].sheets[0].rows).toEqual([{ line: 1, cells: ['a', 'b'] }]);
});

test('a named encoding spares the tables that are UTF-8', () => {
  const files = zip({ 'a.csv': Buffer.from([0xed, 0xee]), 'b.csv': 'но' });
  const [{ sheets }] = readSheetGroups(files, 'a.zip', { encoding: 'windows-1251' });
  expect(sheets.map(({ rows }) => rows[0].cells)).toEqual([['но'], ['но']]);
});

test('refuses a zip that unpacks to too much', () => {
  expect(() => readSheetGroups(zip({ 'a.csv': Buffer.alloc(33 * 2 ** 20) }, 0), 'a.zip')).toThrow('more than 32 MB');
});
