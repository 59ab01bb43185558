// What an audit works out about each page, and what the site's sitemaps list.
import type { AuditedPage } from '../model/audit.ts';
import type { Reason } from '../model/verdict.ts';
import { type Database, firstValue, type Nullable, prepareRows, type Statement, streamRows } from './database.ts';

export interface PublishedEntry {
  /** The number of the first file that lists it. */
  file: number;
  lastmod?: string;
  /** The sitemap carries hreflang alternates for it. */
  hasAlternates: boolean;
}

export interface PageNotes {
  status?: number;
  title?: string;
  /** Set for pages that may be compared for sameness. */
  fingerprint?: string;
}

type PageRow = [
  string,
  Nullable<number>,
  Nullable<Reason>,
  Nullable<string>,
  number,
  Nullable<number>,
  Nullable<string>,
  number,
  Nullable<string>,
];

const TABLES = `
  CREATE TEMP TABLE published (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, lastmod TEXT, has_alternates INTEGER NOT NULL);
  CREATE TEMP TABLE notes (id INTEGER PRIMARY KEY, status INTEGER, title TEXT, fingerprint TEXT)`;

export class AuditTables {
  readonly #db: Database;
  readonly #addEntry: Statement;
  readonly #selectEntry: Statement;
  readonly #note: Statement;

  constructor(db: Database) {
    this.#db = db;
    db.exec(TABLES);
    this.#addEntry = db.prepare('INSERT OR IGNORE INTO published VALUES (?, ?, ?, ?)');
    this.#selectEntry = prepareRows(db, 'SELECT file, lastmod, has_alternates FROM published WHERE id = ?');
    this.#note = db.prepare('INSERT INTO notes VALUES (?, ?, ?, ?)');
  }

  addPublishedEntry(id: number, { file, lastmod, hasAlternates }: PublishedEntry): void {
    this.#addEntry.run(id, file, lastmod ?? null, Number(hasAlternates));
  }

  get publishedCount(): number {
    return firstValue<number>(this.#db, 'SELECT count(*) FROM published') ?? 0;
  }

  publishedEntryOf(id: number): PublishedEntry | undefined {
    const row = this.#selectEntry.get(id);
    return row && { file: row[0], lastmod: row[1] ?? undefined, hasAlternates: row[2] === 1 };
  }

  /** For each sitemap file, how many of its entries have a date, and the commonest minute or day among them. */
  commonestDates(): { file: number; dated: number; date: string; count: number }[] {
    const sql = `SELECT file, sum(count) AS dated, date, max(count) AS count FROM (
      SELECT file, substr(lastmod, 1, 16) AS date, count(*) AS count FROM published WHERE lastmod IS NOT NULL GROUP BY 1, 2
    ) GROUP BY file`;
    return this.#db.prepare(sql).all();
  }

  note(id: number, { status, title, fingerprint }: PageNotes): void {
    this.#note.run(id, status ?? null, title ?? null, fingerprint ?? null);
  }

  /** The ids of each set of comparable pages that share their content or their title. */
  *duplicateGroups(by: 'fingerprint' | 'title'): Generator<number[]> {
    const sql = `SELECT json_group_array(id) FROM notes WHERE fingerprint IS NOT NULL AND ${by} != ''
      GROUP BY ${by} HAVING count(*) > 1 ${by === 'title' ? 'AND min(fingerprint) != max(fingerprint)' : ''}`;
    for (const [ids] of streamRows<[string]>(this.#db, sql)) yield JSON.parse(ids);
  }

  *pages(base: string): Generator<AuditedPage> {
    const sql = `SELECT u.path, n.status, v.reason, v.evidence, l.id IS NOT NULL, v.depth, p.path, v.inbound, n.title
      FROM new_verdicts v JOIN urls u USING (id) JOIN notes n USING (id) LEFT JOIN published l USING (id)
      LEFT JOIN urls p ON p.id = v.parent ORDER BY u.path`;
    for (const [path, status, reason, evidence, isPublished, depth, parent, inboundLinks, title] of streamRows<PageRow>(
      this.#db,
      sql,
    )) {
      const linkedFrom = parent === null ? null : base + parent;
      yield {
        url: base + path,
        status,
        indexable: reason === null,
        reason,
        evidence,
        inSitemap: isPublished === 1,
        depth,
        linkedFrom,
        inboundLinks,
        title,
      };
    }
  }
}
