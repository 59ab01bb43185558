import { decode } from '../text/charsets.ts';

const HTML_TYPES = new Set(['text/html', 'application/xhtml+xml']);
const UNKNOWN_TYPES = new Set(['', 'unknown/unknown', 'application/unknown', '*/*']);
/** The openings that the MIME Sniffing standard takes for HTML. */
const HTML_OPENING =
  /^\s*(?:<\?xml[^>]*>\s*)?<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

/** What a media type says that a body is. `unknown` calls for a look at the body. */
export function kindOfType(mediaType: string): 'html' | 'pdf' | 'other' | 'unknown' {
  if (HTML_TYPES.has(mediaType)) return 'html';
  if (mediaType === 'application/pdf') return 'pdf';
  return UNKNOWN_TYPES.has(mediaType) ? 'unknown' : 'other';
}

export function sniffKind(body: Buffer): 'html' | 'pdf' | 'other' {
  const opening = decode(body.subarray(0, 1024), 'utf-8');
  if (opening.startsWith('%PDF-')) return 'pdf';
  return HTML_OPENING.test(opening) ? 'html' : 'other';
}
