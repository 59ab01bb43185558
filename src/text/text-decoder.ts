// Decodes users' text files, whole or in pieces. encoding-sniffer chooses the encoding.
import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { inWholeCharacters, wholeCharactersOf } from './byte-stream.ts';
import { decode, encodingNamed } from './charsets.ts';

/** Enough for an XML declaration. Reading on, the sniffer would also obey a `meta` tag in a cell of a table. */
const DECLARATION_BYTES = 64;
const BLANKS = Buffer.from(' \t\r\n');

export interface DecodeOptions {
  /** The encoding that the user named. A byte-order mark overrides it. */
  encoding?: string;
  /** Called when a file names no encoding and is not UTF-8, so that it is read as Windows-1252. */
  onFallback?: () => void;
}

export interface DecodedPiece {
  bytes: Uint8Array;
  encoding: string;
  text: string;
}

export const fallbackWarning = (label: string): string =>
  `${label} is not UTF-8, so it was read as Windows-1252. If it is in another encoding, name that, as in --encoding windows-1251.`;

/** The encoding that a byte-order mark, the user or an XML declaration names. Failing those, `sample` decides. */
export function fileEncoding(head: Uint8Array, options: DecodeOptions = {}, sample: Uint8Array = head): string {
  const defaultEncoding = isUtf8(sample) ? 'utf-8' : 'windows-1252';
  const sniffer = new Sniffer({ userEncoding: options.encoding, defaultEncoding, maxBytes: DECLARATION_BYTES });
  // Templates often leave blank lines before the declaration.
  sniffer.write(head.subarray(head.findIndex((byte) => !BLANKS.includes(byte))));
  if (sniffer.resultType === ResultType.DEFAULT && defaultEncoding !== 'utf-8') options.onFallback?.();
  return encodingNamed(sniffer.encoding) ?? defaultEncoding;
}

export const decodeFile = (bytes: Uint8Array, options?: DecodeOptions): string =>
  decode(bytes, fileEncoding(bytes, options));

/** Decodes a file's first piece, to tell its format. */
export const decodeHead = (head: Buffer, encoding?: string): string =>
  decodeFile(wholeCharactersOf(head), { encoding });

/** Decodes a file of any size. Its first piece must hold its byte-order mark or declaration, as `inPieces` ensures. */
export async function* decodeStream(
  pieces: AsyncIterable<Buffer>,
  options?: DecodeOptions,
): AsyncGenerator<DecodedPiece> {
  let head: Buffer | undefined;
  let decoder = new TextDecoder();
  let isSettled = false;
  for await (const bytes of inWholeCharacters(pieces)) {
    if (!head?.length) head = bytes;
    // ASCII reads the same in UTF-8 and Windows-1252, so the choice waits for the first piece that has anything else.
    const encoding = isSettled ? decoder.encoding : fileEncoding(head, options, bytes);
    isSettled ||= !isAscii(bytes);
    if (encoding !== decoder.encoding) decoder = new TextDecoder(encoding);
    yield { bytes, encoding, text: decoder.decode(bytes, { stream: true }) };
  }
  const rest = decoder.decode();
  if (rest !== '') yield { bytes: Buffer.alloc(0), encoding: decoder.encoding, text: rest };
}

/** Like `decodeStream`, for a reader that needs only the text. */
export async function* decodePieces(pieces: AsyncIterable<Buffer>, options?: DecodeOptions): AsyncGenerator<string> {
  for await (const { text } of decodeStream(pieces, options)) yield text;
}
