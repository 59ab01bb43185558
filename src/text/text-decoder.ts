// Decodes users' text files, whole or in pieces.
import { isAscii } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { encodingNamed, encodingOfBom } from './charsets.ts';

const FALLBACK_ENCODING = 'windows-1252';
const REPLACEMENT = '\ufffd';

export interface DecodeOptions {
  /** The encoding that the user named. A byte-order mark overrides it. */
  encoding?: string;
  /** Called when a file names no encoding and is not UTF-8, so that it is read as Windows-1252. */
  onFallback?: () => void;
}

export const fallbackWarning = (label: string): string =>
  `${label} is not UTF-8, so it was read as Windows-1252. If it is in another encoding, name that, as in --encoding windows-1251.`;

/** The encoding that a byte-order mark, the user or an XML declaration names. */
function namedEncoding(head: Uint8Array, userEncoding: string | undefined): string | undefined {
  const opening = Buffer.from(head.subarray(0, 200)).toString('latin1');
  // The sniffer sees no more than the declaration, since it would also obey a `meta` tag in a cell of a table.
  const declaration = /^\s*(<\?xml[^>]*>)/.exec(opening)?.[1] ?? '';
  // Files that declare UTF-8 are often saved otherwise, so that declaration counts as none.
  const declared = getEncoding(Buffer.from(declaration), { defaultEncoding: 'UTF-8' });
  return encodingOfBom(head) ?? userEncoding ?? (declared === 'UTF-8' ? utf16Of(opening) : encodingNamed(declared));
}

/** UTF-16 without a byte-order mark has a zero byte in each ASCII character. */
function utf16Of(opening: string): string | undefined {
  if (/^[^\0]\0.\0/s.test(opening)) return 'utf-16le';
  return /^\0[^\0]\0./s.test(opening) ? 'utf-16be' : undefined;
}

/** A file that names no encoding is UTF-8 if its first character beyond ASCII is, and otherwise Windows-1252. */
export class FileDecoder {
  /** Undefined while the file names none and has been all ASCII. */
  encoding: string | undefined;
  /** Whether the file is read as UTF-8 and the last piece held invalid bytes. */
  damaged = false;
  /** Whether Windows-1252 was chosen because nothing named an encoding. */
  usesFallback = false;
  #decoder: InstanceType<typeof TextDecoder>;
  /** The start of a character that a piece cut in two, while the encoding is undecided. */
  #pending: Buffer = Buffer.alloc(0);

  constructor(head: Uint8Array, userEncoding?: string) {
    this.encoding = namedEncoding(head, userEncoding);
    this.#decoder = new TextDecoder(this.encoding);
  }

  write(piece: Buffer, isLast = false): string {
    const bytes = this.#pending.length === 0 ? piece : Buffer.concat([this.#pending, piece]);
    if (this.encoding === undefined && isAscii(bytes)) return bytes.toString('latin1');
    const text = this.#decoder.decode(piece, { stream: !isLast });
    const isInvalid = text.includes(REPLACEMENT) && !bytes.includes(REPLACEMENT);
    if (this.encoding === undefined) {
      const firstNonAscii = /[\u0080-\uffff]/.exec(text)?.[0];
      this.#pending = firstNonAscii ? Buffer.alloc(0) : bytes.subarray(text.length);
      if (isInvalid && firstNonAscii === REPLACEMENT) return this.#writeAsFallback(bytes);
      if (firstNonAscii) this.encoding = 'utf-8';
    }
    this.damaged = this.encoding === 'utf-8' && isInvalid;
    return text;
  }

  end(): string {
    return this.write(Buffer.alloc(0), true);
  }

  #writeAsFallback(bytes: Buffer): string {
    this.encoding = FALLBACK_ENCODING;
    this.usesFallback = true;
    this.#decoder = new TextDecoder(FALLBACK_ENCODING);
    return this.#decoder.decode(bytes);
  }
}

export function decodeFile(bytes: Buffer, { encoding, onFallback }: DecodeOptions = {}): string {
  const decoder = new FileDecoder(bytes, encoding);
  const text = decoder.write(bytes, true);
  if (decoder.usesFallback) onFallback?.();
  return text;
}

/** Decodes a file of any size. Its first piece must hold its byte-order mark whole, as `inPieces` ensures. */
export async function* decodePieces(
  pieces: AsyncIterable<Buffer>,
  { encoding, onFallback }: DecodeOptions = {},
): AsyncGenerator<string> {
  let decoder: FileDecoder | undefined;
  for await (const piece of pieces) {
    decoder ??= new FileDecoder(piece, encoding);
    yield decoder.write(piece);
  }
  if (!decoder) return;
  yield decoder.end();
  if (decoder.usesFallback) onFallback?.();
}
