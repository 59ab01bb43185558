import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import type { SitemapEntry } from '../../model/entry.ts';
import { failure } from '../../model/errors.ts';
import { MAX_SITEMAP_BYTES, MAX_SITEMAP_URLS } from '../../model/limits.ts';
import { formatCount } from '../../model/text.ts';
import type { FileNames } from '../names.ts';
import type { Sections } from './sections.ts';

export interface Layout {
  start: string;
  entry(entry: SitemapEntry): string;
  end: string;
}

export interface Part {
  name: string;
  section?: string;
  /** The newest date in it. */
  lastmod?: string;
}

export interface PartSettings {
  layout: Layout;
  names: FileNames;
  maxUrls: number;
  sections?: Sections;
  /** Writes one part. `text` is produced only as fast as it is read. */
  save(name: string, text: AsyncIterable<Uint8Array>): Promise<void>;
}

const CHUNK_LENGTH = 64 * 1024;

/** A part that is being written. */
class OpenPart {
  readonly part: Part;
  readonly #settings: PartSettings;
  readonly #stream = new PassThrough();
  readonly #saved: Promise<void>;
  #chunk: string;
  #bytes: number;
  #count = 0;
  #newestMs = Number.NEGATIVE_INFINITY;

  constructor(part: Part, settings: PartSettings) {
    const { start, end } = settings.layout;
    this.part = part;
    this.#settings = settings;
    this.#chunk = start;
    this.#bytes = Buffer.byteLength(start + end);
    this.#saved = settings.save(part.name, this.#stream);
    // A failure is reported by the next flush, or by the end.
    this.#saved.catch(() => {});
  }

  /** Gives false when the entry would take the file past the protocol's limits on count and bytes. */
  add(text: string, lastmod: string | undefined): boolean {
    const bytes = this.#bytes + Buffer.byteLength(text);
    if (this.#count > 0 && (this.#count === this.#settings.maxUrls || bytes > MAX_SITEMAP_BYTES)) return false;
    this.#bytes = bytes;
    this.#count++;
    this.#chunk += text;
    if (lastmod !== undefined && lastmod !== this.part.lastmod && Date.parse(lastmod) > this.#newestMs) {
      this.part.lastmod = lastmod;
      this.#newestMs = Date.parse(lastmod);
    }
    return true;
  }

  get needsFlush(): boolean {
    return this.#chunk.length >= CHUNK_LENGTH;
  }

  async flush(): Promise<void> {
    const hasRoom = this.#stream.write(this.#chunk);
    this.#chunk = '';
    if (!hasRoom) await Promise.race([this.#saved, once(this.#stream, 'drain')]);
  }

  end(): Promise<void> {
    this.#stream.end(this.#chunk + this.#settings.layout.end);
    return this.#saved;
  }

  /** Closes the file, whole or not. */
  async close(): Promise<void> {
    this.#stream.destroy();
    await this.#saved.catch(() => {});
  }
}

/** Splits the entries into parts in one pass, with a file open for each section. Gives them in the index's order. */
export async function writeParts(entries: Iterable<SitemapEntry>, settings: PartSettings): Promise<Part[]> {
  const { layout, names, sections } = settings;
  const open = new Map<string | undefined, { number: number; file: OpenPart }>();
  const parts: Part[] = [];

  async function startNextPart(section: string | undefined): Promise<OpenPart> {
    const previous = open.get(section);
    await previous?.file.end();
    if (parts.length === MAX_SITEMAP_URLS)
      throw failure(`An index holds at most ${formatCount(MAX_SITEMAP_URLS)} files. Raise --max-urls-per-file.`);
    const number = (previous?.number ?? 0) + 1;
    const file = new OpenPart({ name: names.part(number, section), section }, settings);
    open.set(section, { number, file });
    parts.push(file.part);
    return file;
  }

  try {
    for (const entry of entries) {
      const section = sections?.sectionOf(entry.url);
      const text = layout.entry(entry);
      let file = open.get(section)?.file;
      if (!file?.add(text, entry.lastmod)) {
        file = await startNextPart(section);
        file.add(text, entry.lastmod);
      }
      if (file.needsFlush) await file.flush();
    }
    for (const { file } of open.values()) await file.end();
  } finally {
    for (const { file } of open.values()) await file.close();
  }
  return sections ? sections.names.flatMap((name) => parts.filter(({ section }) => section === name)) : parts;
}
