// Character encodings, by the WHATWG Encoding standard. Node 20's own decoder gets Windows-1252 wrong.
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

export const encodingOfBom = getBOMEncoding;

/** Decodes `bytes`. A byte-order mark overrides `encoding`, and is dropped. */
export const decode = legacyHookDecode;

/** The standard name for `label`, or undefined if it is unknown or the standard forbids decoding it. */
export function encodingNamed(label: string | undefined): string | undefined {
  const name = normalizeEncoding(label ?? '');
  return name === null || name === 'replacement' ? undefined : name;
}

/** Escapes a link's query in the page's own encoding, as browsers do. The path stays UTF-8. */
export function encodeQuery(href: string, encoding: string): string {
  const mark = href.indexOf('?');
  if (mark < 0 || encoding.startsWith('utf-')) return href;
  const query = href
    .slice(mark)
    .replace(/[\u0080-\uffff]+/g, (run) => percentEncodeAfterEncoding(encoding, run, ` "#'<>`));
  return href.slice(0, mark) + query;
}
