import { posix } from 'node:path';
import { usageError } from '../../model/errors.ts';
import type { DecodeOptions } from '../../text/text-decoder.ts';
import { readCsv } from './csv.ts';
import type { Sheet } from './rows.ts';
import { isWorkbook, readWorkbook } from './xlsx.ts';
import { isZip, unzip } from './zip.ts';

/** Sheets that belong together: a workbook, a folder of a zip, or a lone CSV file. */
export interface SheetGroup {
  /** The file's name, followed by the folder inside it. */
  path: string;
  sheets: Sheet[];
}

const OLD_OFFICE_MARK = 'd0cf11e0';
const TABLE_FILE = /\.(?:csv|tsv)$/i;

export const isOldOffice = (bytes: Buffer): boolean => bytes.toString('hex', 0, 4) === OLD_OFFICE_MARK;

/** Reads a CSV file, a zip of them or an Excel workbook, whatever it is called. */
export function readSheetGroups(bytes: Buffer, fileName: string, decoding?: DecodeOptions): SheetGroup[] {
  if (isOldOffice(bytes)) {
    throw usageError(`${fileName} is an old or password-protected Excel file. Save it as plain .xlsx or CSV.`);
  }
  if (!isZip(bytes))
    return [{ path: fileName, sheets: [{ label: fileName, rows: readCsv(bytes, fileName, decoding) }] }];
  const files = unzip(bytes, fileName, /\.(?:csv|tsv|xml|rels)$/i);
  if (isWorkbook(files)) return [{ path: fileName, sheets: readWorkbook(files, fileName) }];
  const groups = new Map<string, SheetGroup>();
  for (const [name, content] of files) {
    if (!TABLE_FILE.test(name)) continue;
    const folder = posix.dirname(name);
    const group = groups.get(folder) ?? { path: folder === '.' ? fileName : `${fileName}/${folder}`, sheets: [] };
    const label = `${fileName} (${name})`;
    group.sheets.push({ label, rows: readCsv(content, label, decoding) });
    groups.set(folder, group);
  }
  if (groups.size === 0) throw usageError(`${fileName} holds no CSV files. Unpack it and pass a CSV or .xlsx file.`);
  return [...groups.values()];
}
