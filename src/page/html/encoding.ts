// Decodes a page as browsers do, and scans it. encoding-sniffer chooses the encoding.
import { isAscii, isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { decode, encodingNamed, encodingOfBom } from '../../text/charsets.ts';
import { type Scan, type ScanOptions, scanHtml } from './scanner.ts';

const CHARSET_PARAM = /charset\s*=\s*["']?([^\s;"']+)/i;
/** The HTML standard's limit on the search for a `meta`. */
const PRESCAN_BYTES = 1024;
const ESCAPE = 0x1b;

export interface DecodedHtml {
  /** It may be worked out on first use. */
  readonly encoding: string;
  utf8: Buffer;
  scan: Scan;
}

function pageEncoding(body: Buffer, contentType = ''): string {
  // Text in another encoding is hardly ever valid UTF-8, so such a page need not be searched for a late `meta`.
  const isUtf8Text = !isAscii(body) && isUtf8(body);
  const defaultEncoding = isUtf8Text || contentType.includes('xml') ? 'utf-8' : 'windows-1252';
  const headerEncoding = encodingNamed(CHARSET_PARAM.exec(contentType)?.[1]);
  const label = getEncoding(body, {
    transportLayerEncodingLabel: headerEncoding,
    defaultEncoding,
    maxBytes: isUtf8Text || headerEncoding ? PRESCAN_BYTES : body.length,
  });
  return encodingNamed(label) ?? defaultEncoding;
}

function toUtf8(body: Buffer, encoding: string): Buffer {
  if (encoding !== 'utf-8') return Buffer.from(decode(body, encoding));
  return encodingOfBom(body) ? body.subarray(3) : body;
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
    this.#encoding ??= pageEncoding(this.utf8, this.#contentType);
    return this.#encoding;
  }
}

/** Scans a page in the encoding that its byte-order mark, its header or a `meta` names, in that order. */
export function decodeAndScan(body: Buffer, contentType: string | undefined, options?: ScanOptions): DecodedHtml {
  // Bytes below 128 can also be UTF-16, which has zero bytes, or ISO-2022-JP, which has escapes.
  if (isAscii(body) && !body.includes(0) && !body.includes(ESCAPE)) return new AsciiHtml(body, contentType, options);
  const encoding = pageEncoding(body, contentType);
  const utf8 = toUtf8(body, encoding);
  return { encoding, utf8, scan: scanHtml(utf8, options) };
}
