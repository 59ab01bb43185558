import type { SitemapEntry } from '../../model/entry.ts';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';

export interface Layout {
  start: string;
  entry(entry: SitemapEntry): string;
  end: string;
}

const CHUNK_LENGTH = 64 * 1024;

/** Splits entries into files, each within the protocol's limits on count and bytes. */
export class PartSplitter {
  /** The newest date in the part that was read last. */
  lastmod: string | undefined;
  readonly #entries: Iterator<SitemapEntry>;
  readonly #layout: Layout;
  readonly #maxUrls: number;
  #next: IteratorResult<SitemapEntry>;

  constructor(entries: Iterable<SitemapEntry>, layout: Layout, maxUrls: number) {
    this.#entries = entries[Symbol.iterator]();
    this.#layout = layout;
    this.#maxUrls = maxUrls;
    this.#next = this.#entries.next();
  }

  get hasMore(): boolean {
    return !this.#next.done;
  }

  /** The text of the next file, in chunks. */
  *nextPart(): Generator<string> {
    const { start, entry, end } = this.#layout;
    let chunk = start;
    let bytes = Buffer.byteLength(start + end);
    let newestMs = Number.NEGATIVE_INFINITY;
    this.lastmod = undefined;
    for (let count = 0; !this.#next.done && count < this.#maxUrls; count++) {
      const { lastmod } = this.#next.value;
      const text = entry(this.#next.value);
      bytes += Buffer.byteLength(text);
      if (bytes > MAX_SITEMAP_BYTES && count > 0) break;
      if (lastmod !== undefined && lastmod !== this.lastmod && Date.parse(lastmod) > newestMs) {
        this.lastmod = lastmod;
        newestMs = Date.parse(lastmod);
      }
      chunk += text;
      this.#next = this.#entries.next();
      if (chunk.length >= CHUNK_LENGTH) {
        yield chunk;
        chunk = '';
      }
    }
    yield chunk + end;
  }

  close(): void {
    this.#entries.return?.();
  }
}
