// Decodes a page as browsers do, and scans it.
import { isAscii, isUtf8 } from 'node:buffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { decode, encodingNamed, encodingOfBom } from '../../text/charsets.ts';
import { type Scan, type ScanOptions, scanHtml } from './scanner.ts';

const CHARSET_PARAM = /charset\s*=\s*["']?([^\s;"']+)/i;
/** The sniffer does not stop at its answer, so it gets the page in small steps. */
const SNIFF_STEP_BYTES = 128;
/** How far a `meta` is looked for in a page that is valid UTF-8. Other pages are searched to their end. */
const UTF8_SNIFF_BYTES = 16 * 1024;
const ESCAPE = 0x1b;

export interface DecodedHtml {
  /** It may be worked out on first use. */
  readonly encoding: string;
  utf8: Buffer;
  scan: Scan;
}

function sniffEncoding(body: Buffer, isAllAscii: boolean, contentType = ''): string {
  const isValidUtf8 = isAllAscii || isUtf8(body);
  const defaultEncoding = contentType.includes('xml') || (isValidUtf8 && !isAllAscii) ? 'utf-8' : 'windows-1252';
  const maxBytes = isValidUtf8 ? Math.min(body.length, UTF8_SNIFF_BYTES) : body.length;
  const transportLayerEncodingLabel = CHARSET_PARAM.exec(contentType)?.[1];
  const sniffer = new Sniffer({ transportLayerEncodingLabel, defaultEncoding, maxBytes });
  for (let at = 0; at < maxBytes; at += SNIFF_STEP_BYTES) {
    sniffer.write(body.subarray(at, at + SNIFF_STEP_BYTES));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return encodingNamed(sniffer.encoding) ?? defaultEncoding;
}

function toUtf8(body: Buffer, isAllAscii: boolean, encoding: string): Buffer {
  if (encoding === 'utf-8') return encodingOfBom(body) ? body.subarray(3) : body;
  const keepsAscii = !encoding.startsWith('utf-16') && encoding !== 'iso-2022-jp';
  return keepsAscii && isAllAscii ? body : Buffer.from(decode(body, encoding));
}

/** A page that reads the same in every encoding. Only a link's query, with an entity in it, needs to know which. */
class AsciiHtml implements DecodedHtml {
  readonly utf8: Buffer;
  readonly scan: Scan;
  readonly #contentType: string | undefined;
  #encoding: string | undefined;

  constructor(body: Buffer, contentType: string | undefined, options?: ScanOptions) {
    this.utf8 = body;
    this.scan = scanHtml(body, options);
    this.#contentType = contentType;
  }

  get encoding(): string {
    this.#encoding ??= sniffEncoding(this.utf8, true, this.#contentType);
    return this.#encoding;
  }
}

/** Scans a page in the encoding that its byte-order mark, its header or a `meta` names, in that order. */
export function decodeAndScan(body: Buffer, contentType: string | undefined, options?: ScanOptions): DecodedHtml {
  const isAllAscii = isAscii(body);
  // UTF-16 has zero bytes, and ISO-2022-JP has escapes.
  const isPlainAscii = isAllAscii && !body.includes(0) && !body.includes(ESCAPE);
  if (isPlainAscii && !CHARSET_PARAM.test(contentType ?? '')) return new AsciiHtml(body, contentType, options);
  const encoding = sniffEncoding(body, isAllAscii, contentType);
  const utf8 = toUtf8(body, isAllAscii, encoding);
  return { encoding, utf8, scan: scanHtml(utf8, options) };
}
