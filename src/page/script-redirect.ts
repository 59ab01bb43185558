// A stub whose script does nothing but send the visitor elsewhere.
import type { Scan } from './html/scan.ts';

const MAX_STUB_BYTES = 4096;
const MAX_TEXT_BYTES = 200;
const MAX_LINKS = 2;

const LOCATION = String.raw`(?:(?:window|document|self|top)\.)?location`;
const LEAVE = String.raw`${LOCATION}(?:(?:\.href)?\s*=\s*|\.(?:replace|assign)\(\s*)(["'])([^"'\\]+)\1(?:\s*\+\s*${LOCATION}\.(?:hash|search))*\s*\)?`;
/** A script with a condition, such as one that picks a language, may let some visitors stay. */
const ONLY_LEAVES = new RegExp(String.raw`<script\b[^<>]*>\s*${LEAVE}[\s;]*</`, 'i');

/** Next.js exports a page that calls `redirect()` as its empty error page, with the target in the data for its scripts. */
const NEXT_ERROR_PAGE = 'id="__next_error__"';
const NEXT_REDIRECT =
  /"NEXT_REDIRECT;(?:replace|push);((?:[^"\\]|\\{1,2}u0026){1,2048}?)(?:;(?:\d{3}|true|false);?)?\\?"/;
const OPENING_BYTES = 256;

/** Where such a stub leads, as it is written. */
export function scriptRedirectIn(utf8: Buffer, { mainText, links }: Scan): string | undefined {
  if (mainText.length === 0 && utf8.subarray(0, OPENING_BYTES).includes(NEXT_ERROR_PAGE))
    return NEXT_REDIRECT.exec(utf8.toString())?.[1]?.replace(/\\+u0026/g, '&');
  if (utf8.length > MAX_STUB_BYTES || mainText.length > MAX_TEXT_BYTES || links.length > MAX_LINKS) return undefined;
  return utf8.includes('location') ? ONLY_LEAVES.exec(utf8.toString())?.[2] : undefined;
}
