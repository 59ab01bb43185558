// Reads a list of URLs in any format, which is recognised from its content.
import { usageError } from '../../model/errors.ts';
import { type ByteSource, gunzipIfPacked, isGzipError, peek } from '../../text/byte-stream.ts';
import { type DecodeOptions, decodeHead, decodePieces } from '../../text/text-decoder.ts';
import { streamCsv } from '../tables/csv.ts';
import { isOldOffice, readSheetGroups } from '../tables/sheets.ts';
import { isZip } from '../tables/zip.ts';
import { tableDelimiter } from './detect-table.ts';
import { plainListRecords } from './plain-list.ts';
import type { ListRecord, Notes } from './record.ts';
import { type PartHandler, sitemapRecords } from './sitemap-list.ts';
import { tableRecords } from './table.ts';

const MAX_WORKBOOK_MB = 32;

export interface ListOptions {
  label: string;
  notes: Notes;
  readAs?: 'list' | 'csv';
  decoding?: DecodeOptions;
  onPart: PartHandler;
}

async function* workbookRecords(
  pieces: AsyncIterable<Buffer>,
  { label, notes, decoding }: ListOptions,
): AsyncGenerator<ListRecord[]> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const piece of pieces) {
    held.push(piece);
    size += piece.length;
    if (size > MAX_WORKBOOK_MB * 1024 * 1024)
      throw usageError(`${label} is over ${MAX_WORKBOOK_MB} MB. Save it as CSV.`);
  }
  for (const { sheets } of readSheetGroups(Buffer.concat(held), label, decoding))
    for (const sheet of sheets) yield* tableRecords(sheet.rows, sheet.label, notes);
}

function recordsOf(head: Buffer, whole: AsyncGenerator<Buffer>, options: ListOptions): AsyncGenerator<ListRecord[]> {
  const { label, notes, readAs, decoding, onPart } = options;
  if (isZip(head) || isOldOffice(head)) return workbookRecords(whole, options);
  const text = decodeHead(head, decoding?.encoding);
  if (text.includes('\0') || /^(?:\{\\rtf|%PDF)/.test(text))
    throw usageError(`${label} is not plain text. Save it as a text file, CSV or .xlsx.`);
  if (/^\s*<(?!https?:)/i.test(text)) return sitemapRecords(decodePieces(whole, decoding), label, notes, onPart);
  const delimiter = readAs === 'list' ? undefined : tableDelimiter(text);
  if (delimiter || readAs === 'csv') return tableRecords(streamCsv(whole, label, delimiter, decoding), label, notes);
  return plainListRecords(decodePieces(whole, decoding), label, notes, readAs === 'list');
}

/** Yields the records in batches. Only a workbook is held in memory. */
export async function* listRecords(source: ByteSource, options: ListOptions): AsyncGenerator<ListRecord[]> {
  try {
    yield* recordsOf(...(await peek(gunzipIfPacked(source))), options);
  } catch (error) {
    throw isGzipError(error)
      ? usageError(`${options.label} is gzip that is damaged or cut short. Fetch or pack it again.`)
      : error;
  }
}
