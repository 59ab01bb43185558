// Reads a sitemap as it really comes: XML, text or a feed, gzipped or not, in any encoding, well-formed or not.
import { isUtf8 } from 'node:buffer';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import { type ByteSource, gunzipIfPacked, isGzipError } from '../../text/byte-stream.ts';
import { LineSplitter } from '../../text/lines.ts';
import { type DecodedPiece, decodeStream } from '../../text/text-decoder.ts';
import { opensAsOurs } from '../marks.ts';
import type { ProblemCode, SitemapEvent, TextScanner } from './events.ts';

export type { SitemapEvent } from './events.ts';

const countLines = (text: string): number => text.split(/\r\n|\r|\n/).length - 1;

class Reader {
  events: SitemapEvent[] = [];
  #scanner: TextScanner | undefined;
  #blankLines = 0;
  #leadingBlanks = false;
  #encodingReported = false;

  report(code: ProblemCode, detail?: string, fatal = true, linesAhead = 0): void {
    this.events.push({ kind: 'problem', code, line: (this.#scanner?.line ?? 1) + linesAhead, detail, fatal });
  }

  end(): void {
    if (this.#scanner) this.#scanner.end();
    else this.report('empty-file');
  }

  async write(decoded: DecodedPiece): Promise<void> {
    const piece = decoded.text;
    let text = piece;
    if (!this.#scanner) {
      text = piece.trimStart();
      this.#blankLines += countLines(piece.slice(0, piece.length - text.length));
      this.#leadingBlanks ||= text.length < piece.length;
      if (text === '') return;
      this.#scanner = await this.#scannerFor(text);
    }
    if (!this.#scanner) return;
    this.#checkEncoding(text, decoded);
    this.#scanner.write(text);
  }

  #checkEncoding(text: string, { bytes, encoding }: DecodedPiece): void {
    const damaged = encoding === 'utf-8' && !isUtf8(bytes);
    if (this.#encodingReported || (encoding === 'utf-8' && !damaged)) return;
    const at = encoding.startsWith('utf-16') ? 0 : text.search(damaged ? /\ufffd/ : /[\u0080-\uffff]/);
    // ASCII is valid UTF-8, so another declared encoding is no problem until a character outside ASCII appears.
    if (at < 0) return;
    this.#encodingReported = true;
    this.report('not-utf8', damaged ? 'a mix of encodings' : encoding, false, countLines(text.slice(0, at)));
  }

  async #scannerFor(text: string): Promise<TextScanner | undefined> {
    const firstLine = this.#blankLines + 1;
    if (text.slice(0, 1000).includes('\0')) return void this.report('binary');
    if (/^<(?:!doctype\s+html|html|head|body)\b/i.test(text)) return void this.report('html-page');
    if (text[0] === '<') {
      if (this.#leadingBlanks && text.startsWith('<?xml ')) this.report('leading-space', undefined, false);
      const { XmlScanner } = await import('./xml-scanner.ts');
      return new XmlScanner(this.events, firstLine, opensAsOurs(text));
    }
    this.events.push({ kind: 'start', format: 'text', line: 1, namespace: '' });
    const splitter = new LineSplitter((loc, line) => {
      if (loc.trim() !== '') this.events.push({ kind: 'page', line, loc: loc.trim() });
    });
    splitter.line = firstLine;
    return splitter;
  }
}

const isFatal = (event: SitemapEvent): boolean => event.kind === 'problem' && event.fatal === true;

/**
 * Yields a sitemap's events in batches, in bounded memory. It stops after `maxBytes` of unpacked input.
 * With a higher `maxBytes`, passing the protocol's limit is still reported, and reading goes on.
 */
export async function* scanSitemap(source: ByteSource, maxBytes = MAX_SITEMAP_BYTES): AsyncGenerator<SitemapEvent[]> {
  const reader = new Reader();
  let size = 0;
  let isOverLimit = false;
  async function* allowedPieces(): AsyncGenerator<Buffer> {
    for await (const piece of gunzipIfPacked(source)) {
      const allowed = piece.subarray(0, Math.min(piece.length, maxBytes - size));
      size += piece.length;
      yield allowed;
    }
  }
  try {
    for await (const decoded of decodeStream(allowedPieces())) {
      await reader.write(decoded);
      const passesLimit: boolean = size > MAX_SITEMAP_BYTES && !isOverLimit;
      isOverLimit ||= passesLimit;
      if ((passesLimit || size > maxBytes) && !reader.events.some(isFatal))
        reader.report('too-large', undefined, size > maxBytes);
      const events = reader.events.splice(0);
      yield events;
      if (events.some(isFatal)) return;
    }
    reader.end();
  } catch (error) {
    if (!isGzipError(error)) throw error;
    reader.report('damaged-gzip');
  }
  yield reader.events;
}
