import type { SitemapEntry } from '../model/entry.ts';
import { openScratch, type Statement, streamRows } from './database.ts';

/** Sorts any number of entries and drops repeats, in flat memory. */
export class EntrySorter {
  readonly #db = openScratch();
  readonly #insert: Statement;

  constructor() {
    this.#db.exec('CREATE TABLE entries (url TEXT NOT NULL, rest TEXT); BEGIN');
    this.#insert = this.#db.prepare('INSERT INTO entries VALUES (?, ?)');
  }

  add({ url, ...rest }: SitemapEntry): void {
    const json = JSON.stringify(rest);
    this.#insert.run(url, json === '{}' ? null : json);
  }

  /** Of repeats, the first one's values stand, and later ones fill its gaps. */
  *sorted(): Generator<SitemapEntry> {
    let held: SitemapEntry | undefined;
    const sql = 'SELECT url, rest FROM entries ORDER BY url, rowid';
    for (const [url, rest] of streamRows<[string, string | null]>(this.#db, sql)) {
      const entry: SitemapEntry = rest === null ? { url } : { url, ...JSON.parse(rest) };
      if (held && held.url !== url) yield held;
      held = held?.url === url ? { ...entry, ...held } : entry;
    }
    if (held) yield held;
  }

  close(): void {
    this.#db.close();
  }
}
