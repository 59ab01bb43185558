// CSV files as programs and spreadsheets save them, whole or streamed.
import { isAscii, isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { type Options, parse as parseStream } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { codeOf, usageError } from '../../model/errors.ts';
import { type ByteSource, inPieces, peek } from '../../text/byte-stream.ts';
import { type DecodeOptions, decodeFile, decodeHead, decodePieces } from '../../text/text-decoder.ts';
import { type Row, toRow } from './rows.ts';

/** In order of preference: commas also stand inside numbers and URLs, where the others seldom do. */
export const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_LENGTH = 32 * 1024;
const MAX_ROW_LENGTH = 1024 * 1024;
const EXCEL_HINT = /^"?sep=([^\r\n])"?[,;\t]*[\r\n]/i;

/** The delimiter that splits most of the first lines into the same number of cells. */
export function detectDelimiter(text: string): string {
  const hinted = EXCEL_HINT.exec(text)?.[1];
  if (hinted && DELIMITERS.includes(hinted)) return hinted;
  const lines = text
    .slice(0, SAMPLE_LENGTH)
    .replace(/"[^"]*"/g, '')
    .split(/[\r\n]+/, 50);
  const scores = DELIMITERS.map((delimiter) => {
    const widths = lines.map((line) => line.split(delimiter).length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  const best = Math.max(...scores);
  return best === 0 ? ',' : (DELIMITERS[scores.indexOf(best)] ?? ',');
}

/** The parser's settings for a file that starts with `head`, and a function that rewords its errors. */
function parserSetup(head: string, label: string, delimiter = detectDelimiter(head)) {
  // Counted here because the parser takes a CRLF inside quotes for two lines.
  let nextLine = 1;
  const hasHint = EXCEL_HINT.test(head);
  const toNumberedRow = (cells: string[]): Row | undefined => {
    const line = nextLine++;
    for (const cell of cells) nextLine += cell.match(/\r\n|\r|\n/g)?.length ?? 0;
    return hasHint && line === 1 ? undefined : toRow(cells, line);
  };
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    max_record_size: MAX_ROW_LENGTH,
    on_record: toNumberedRow,
  } as unknown as Options;
  const explain = (error: unknown): unknown =>
    codeOf(error).startsWith('CSV_')
      ? usageError(
          `${label}, line ${nextLine}: this row has a quotation mark out of place, or never ends. Correct it, or export the file again.`,
        )
      : error;
  return { options, explain };
}

function refuseBinary(head: string, label: string): void {
  if (head.slice(0, 1024).includes('\0')) throw usageError(`${label} is not a text file. Save it as CSV.`);
}

export function readCsv(bytes: Buffer, label: string, decoding?: DecodeOptions): Row[] {
  // One --encoding serves many files, so it is not applied to those that are clearly UTF-8.
  const isClearlyUtf8 = isUtf8(bytes) && !isAscii(bytes);
  const text = decodeFile(bytes, isClearlyUtf8 ? undefined : decoding);
  refuseBinary(text, label);
  const { options, explain } = parserSetup(text, label);
  try {
    return parse(text, options) as unknown as Row[];
  } catch (error) {
    throw explain(error);
  }
}

/** The rows of a file of any size. */
export async function* streamCsv(
  source: ByteSource,
  label: string,
  delimiter?: string,
  decoding?: DecodeOptions,
): AsyncGenerator<Row> {
  const [head, whole] = await peek(inPieces(source, SAMPLE_LENGTH));
  const headText = decodeHead(head, decoding?.encoding);
  const { options, explain } = parserSetup(headText, label, delimiter);
  async function* texts(): AsyncGenerator<string> {
    for await (const text of decodePieces(whole, decoding)) {
      refuseBinary(headText, label);
      yield text;
    }
  }
  try {
    // An error reaches the reader through the stream that it iterates.
    yield* pipeline(Readable.from(texts()), parseStream(options), () => {});
  } catch (error) {
    throw explain(error);
  }
}
