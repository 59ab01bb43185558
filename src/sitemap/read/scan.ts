// Reads a sitemap as it really comes: XML, text or a feed, gzipped or not, in any encoding, well-formed or not.
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import { type ByteSource, gunzipIfPacked, isGzipError } from '../../text/byte-stream.ts';
import { LineSplitter } from '../../text/lines.ts';
import { FileDecoder } from '../../text/text-decoder.ts';
import type { ProblemCode, SitemapEvent, TextScanner } from './events.ts';

export type { SitemapEvent } from './events.ts';

const countLines = (text: string): number => text.split(/\r\n|\r|\n/).length - 1;

class Reader {
  events: SitemapEvent[] = [];
  #decoder: FileDecoder | undefined;
  #scanner: TextScanner | undefined;
  #blankLines = 0;
  #leadingBlanks = false;
  #encodingReported = false;

  report(code: ProblemCode, detail?: string, fatal = true, linesAhead = 0): void {
    this.events.push({ kind: 'problem', code, line: (this.#scanner?.line ?? 1) + linesAhead, detail, fatal });
  }

  async write(piece: Buffer): Promise<void> {
    this.#decoder ??= new FileDecoder(piece);
    await this.#take(this.#decoder.write(piece));
  }

  async end(): Promise<void> {
    await this.#take(this.#decoder?.end() ?? '');
    if (this.#scanner) this.#scanner.end();
    else this.report('empty-file');
  }

  async #take(piece: string): Promise<void> {
    let text = piece;
    if (!this.#scanner) {
      text = piece.trimStart();
      this.#blankLines += countLines(piece.slice(0, piece.length - text.length));
      this.#leadingBlanks ||= text.length < piece.length;
      if (text === '') return;
      this.#scanner = await this.#scannerFor(text);
    }
    if (!this.#scanner) return;
    this.#checkEncoding(text);
    this.#scanner.write(text);
  }

  #checkEncoding(text: string): void {
    const { encoding = 'utf-8', damaged = false } = this.#decoder ?? {};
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
      return new XmlScanner(this.events, firstLine);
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
  try {
    for await (const piece of gunzipIfPacked(source)) {
      await reader.write(piece.subarray(0, Math.min(piece.length, maxBytes - size)));
      size += piece.length;
      const passesLimit = size > MAX_SITEMAP_BYTES && size - piece.length <= MAX_SITEMAP_BYTES;
      if ((passesLimit || size > maxBytes) && !reader.events.some(isFatal))
        reader.report('too-large', undefined, size > maxBytes);
      const events = reader.events.splice(0);
      yield events;
      if (events.some(isFatal)) return;
    }
    await reader.end();
  } catch (error) {
    if (!isGzipError(error)) throw error;
    reader.report('damaged-gzip');
  }
  yield reader.events;
}
