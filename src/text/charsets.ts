import { createRequire } from 'node:module';

type Iconv = typeof import('iconv-lite');

let loadedIconv: Iconv | undefined;

/** Loaded on first need: most sites are UTF-8. Node 20's own decoder gets Windows-1252 wrong. */
function iconv(): Iconv {
  loadedIconv ??= createRequire(import.meta.url)('iconv-lite') as Iconv;
  return loadedIconv;
}

/** Labels that the Encoding standard knows and Node's decoder does not. */
const EXTRA_LABELS: Record<string, string> = { 'x-user-defined': 'windows-1252', 'iso-8859-16': 'iso-8859-16' };

/** The standard name of the encoding that `label` stands for, or undefined for an unknown label. */
export function encodingNamed(label: string | undefined): string | undefined {
  if (!label) return undefined;
  const name = label.trim().toLowerCase();
  if (name === 'utf-8') return name;
  try {
    return Object.hasOwn(EXTRA_LABELS, name) ? EXTRA_LABELS[name] : new TextDecoder(name).encoding;
  } catch {
    return undefined;
  }
}

/** The encoding that a byte-order mark announces. */
export function encodingOfBom(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8';
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/** A decoder for text that comes in pieces. A byte-order mark is dropped. */
export function createDecoder(encoding: string): (bytes: Uint8Array, isLast?: boolean) => string {
  if (encoding.startsWith('utf-') || !iconv().encodingExists(encoding)) {
    const decoder = new TextDecoder(encoding);
    return (bytes, isLast) => decoder.decode(bytes, { stream: !isLast });
  }
  const decoder = iconv().getDecoder(encoding);
  return (bytes, isLast) => decoder.write(Buffer.from(bytes)) + (isLast ? (decoder.end() ?? '') : '');
}

export const decode = (bytes: Uint8Array, encoding: string): string => createDecoder(encoding)(bytes, true);

/** Escapes a link's query in the page's own encoding, as browsers do. The path stays UTF-8. */
export function encodeQuery(href: string, encoding: string): string {
  const mark = href.indexOf('?');
  if (mark < 0 || encoding.startsWith('utf-') || !iconv().encodingExists(encoding)) return href;
  const query = href.slice(mark).replace(/[\u0080-\u{10ffff}]/gu, (character) => {
    const bytes = iconv().encode(character, encoding);
    // iconv writes `?` for what the encoding lacks, where browsers write a character reference.
    if (bytes[0] === 0x3f) return `%26%23${character.codePointAt(0)}%3B`;
    return bytes.toString('hex').replace(/../g, '%$&');
  });
  return href.slice(0, mark) + query;
}
