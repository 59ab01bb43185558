// Reads a list of any kind, told by its content.
import { usageError } from '../../model/errors.ts';
import { type ByteSource, gunzipIfPacked, isGzipError, peek } from '../../text/byte-stream.ts';
import { FileDecoder } from '../../text/text-decoder.ts';
import { streamCsv } from '../tables/csv.ts';
import { isOldOffice, readBooks } from '../tables/sheets.ts';
import { isZip } from '../tables/zip.ts';
import type { ListRecord, Notes } from './record.ts';
import { tableDelimiter } from './shape.ts';
import { type PartReader, sitemapRecords } from './sitemap-list.ts';
import { tableRecords } from './table.ts';
import { typedRecords } from './typed-list.ts';

const MAX_WORKBOOK_MB = 32;

export interface ListOptions {
  label: string;
  notes: Notes;
  readAs?: 'list' | 'csv';
  readPart: PartReader;
}

async function* workbookRecords(
  pieces: AsyncIterable<Buffer>,
  { label, notes }: ListOptions,
): AsyncGenerator<ListRecord[]> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const piece of pieces) {
    held.push(piece);
    size += piece.length;
    if (size > MAX_WORKBOOK_MB * 1024 * 1024)
      throw usageError(`${label} is over ${MAX_WORKBOOK_MB} MB. Save it as CSV.`);
  }
  for (const { sheets } of readBooks(Buffer.concat(held), label))
    for (const sheet of sheets) yield* tableRecords(sheet.rows, sheet.label, notes);
}

function recordsOf(head: Buffer, whole: AsyncGenerator<Buffer>, reading: ListOptions): AsyncGenerator<ListRecord[]> {
  const { label, notes, readAs, readPart } = reading;
  if (isZip(head) || isOldOffice(head)) return workbookRecords(whole, reading);
  const text = new FileDecoder(head).write(head);
  if (text.includes('\0') || /^(?:\{\\rtf|%PDF)/.test(text))
    throw usageError(`${label} is not plain text. Save it as a text file, CSV or .xlsx.`);
  if (/^\s*<(?!https?:)/i.test(text)) return sitemapRecords(whole, label, notes, readPart);
  const delimiter = readAs === 'list' ? undefined : tableDelimiter(text);
  if (delimiter || readAs === 'csv') return tableRecords(streamCsv(whole, label, delimiter), label, notes);
  return typedRecords(whole, label, notes, readAs === 'list');
}

/** Yields the records in batches. Only a workbook is held in memory. */
export async function* listRecords(source: ByteSource, reading: ListOptions): AsyncGenerator<ListRecord[]> {
  try {
    yield* recordsOf(...(await peek(gunzipIfPacked(source))), reading);
  } catch (error) {
    throw isGzipError(error)
      ? usageError(`${reading.label} is gzip that is damaged or cut short. Fetch or pack it again.`)
      : error;
  }
}
