import { type Database, prepareRows, type Statement, streamRows } from './database.ts';

/** What one external source says of one URL. */
export interface ExternalRecord {
  source: 'log' | 'performance' | 'indexed' | 'not-indexed' | 'other-canonical';
  /** For a log, the engine. For `not-indexed` and `other-canonical`, Google's reason. */
  detail: string;
  /** For a log, the requests that got a page. For `performance`, the impressions. */
  count: number;
  /** More evidence, such as when Google last crawled it. */
  note?: string;
  /** The address as Google wrote it. Set when the record is about that exact address, and not its other forms. */
  writtenUrl?: string;
}

type Row = [source: ExternalRecord['source'], detail: string, count: number, note: string | null, writtenUrl: string];

const externalRecordOf = ([source, detail, count, note, writtenUrl]: Row): ExternalRecord => ({
  source,
  detail,
  count,
  note: note ?? undefined,
  writtenUrl: writtenUrl || undefined,
});

/** Gathers what access logs and Search Console say, by path. */
export class ExternalTable {
  isEmpty = true;
  readonly #db: Database;
  readonly #add: Statement;
  readonly #select: Statement;

  constructor(db: Database) {
    this.#db = db;
    db.exec(`CREATE TEMP TABLE external_records (
      path TEXT, source TEXT, detail TEXT, count INTEGER, note TEXT, written_url TEXT, PRIMARY KEY (path, source, detail, written_url)
    ) WITHOUT ROWID`);
    this.#add = db.prepare(
      'INSERT INTO external_records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count',
    );
    this.#select = prepareRows(
      db,
      'SELECT source, detail, count, note, written_url FROM external_records WHERE path = ?',
    );
  }

  add(path: string, { source, detail, count, note, writtenUrl = '' }: ExternalRecord): void {
    this.isEmpty = false;
    this.#add.run(path, source, detail, count, note ?? null, writtenUrl);
  }

  of(path: string): ExternalRecord[] {
    return this.isEmpty ? [] : this.#select.all(path).map(externalRecordOf);
  }

  *paths(): Generator<string> {
    for (const [path] of streamRows<[string]>(this.#db, 'SELECT DISTINCT path FROM external_records')) yield path;
  }
}
