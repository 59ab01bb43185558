import { isAscii, isUtf8 } from 'node:buffer';
import { decode, encodingNamed, encodingOfBom } from '../../text/charsets.ts';
import { type Element, type Scan, scanHtml } from './scanner.ts';

const CHARSET_PARAM = /charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;"'][^\s;]*))/i;
const PRESCAN_BYTES = 1024;

export interface DecodedHtml {
  encoding: string;
  utf8: Buffer;
  scan: Scan;
}

function charsetIn(contentType: string | undefined): string | undefined {
  const found = CHARSET_PARAM.exec(contentType ?? '');
  return encodingNamed(found?.[1] ?? found?.[2] ?? found?.[3]);
}

/** Browsers start again when they meet a late `meta`, so it counts wherever it stands. */
function encodingOfMeta(elements: Element[]): string | undefined {
  for (const { name, attributes } of elements) {
    if (name !== 'meta') continue;
    const isContentType = attributes['http-equiv']?.toLowerCase() === 'content-type';
    const encoding = encodingNamed(attributes.charset) ?? (isContentType ? charsetIn(attributes.content) : undefined);
    // A page that could be read this far as ASCII is not UTF-16.
    if (encoding) return encoding.startsWith('utf-16') ? 'utf-8' : encoding;
  }
  return undefined;
}

/** A browser's first look knows no raw text, so it also sees a `meta` inside a script or a style. */
function prescan(opening: string): string | undefined {
  const withoutRawText = opening.replace(/<(?!meta)[a-z]+/gi, '<p');
  return encodingOfMeta(scanHtml(Buffer.from(withoutRawText)).elements);
}

function guessEncoding(body: Buffer, contentType: string | undefined): string {
  if (contentType?.includes('xml')) {
    return encodingNamed(/^<\?xml[^>]*encoding=["']([\w-]+)/.exec(body.toString('latin1', 0, 100))?.[1]) ?? 'utf-8';
  }
  return !isAscii(body) && isUtf8(body) ? 'utf-8' : 'windows-1252';
}

function toUtf8(body: Buffer, encoding: string): Buffer {
  if (encoding === 'utf-8') return encodingOfBom(body) ? body.subarray(3) : body;
  const keepsAscii = !encoding.startsWith('utf-16') && encoding !== 'iso-2022-jp';
  return keepsAscii && isAscii(body) ? body : Buffer.from(decode(body, encoding));
}

/** Scans a page in its encoding: a byte-order mark, else the header, else a `meta`, else a guess. */
export function decodeAndScan(body: Buffer, contentType: string | undefined, withMedia = false): DecodedHtml {
  const announced = encodingOfBom(body) ?? charsetIn(contentType);
  const firstTry = announced ? toUtf8(body, announced) : body;
  const scan = scanHtml(firstTry, withMedia);
  if (announced) return { encoding: announced, utf8: firstTry, scan };

  const declared = encodingOfMeta(scan.elements);
  const opening = declared ? '' : body.toString('latin1', 0, PRESCAN_BYTES);
  const needsPrescan = /charset/i.test(opening);
  const encoding = (needsPrescan ? prescan(opening) : declared) ?? guessEncoding(body, contentType);
  const utf8 = toUtf8(body, encoding);
  // A prescan overwrites the main text of the first scan.
  return { encoding, utf8, scan: utf8 === body && !needsPrescan ? scan : scanHtml(utf8, withMedia) };
}
