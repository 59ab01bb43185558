import type { Page } from '../model/page.ts';
import { type Database, prepareRows, type Statement } from './database.ts';
import { unpackPage } from './packed-json.ts';

/** A URL that has been taken from the queue. */
export interface Waiting {
  id: number;
  depth: number;
  path: string;
  /** The answer that this run has for it already, because it is resuming or has found a shorter way there. */
  answered?: { kind: string; hasLinks: boolean };
  /** What the last accepted run stored of it, if that was parsed as this run parses. */
  stored?: Page;
  wasListed: boolean;
}

type Row = [
  id: number,
  depth: number,
  path: string,
  kind: string | null,
  hasLinks: number,
  stored: string | null,
  listed: number | null,
];

const selectWaiting = (order: string): string => `
  SELECT f.id, f.depth, u.path, nullif(v.kind, 'skipped'), v.reuses OR v.links IS NOT NULL OR v.kind = 'unchecked', p.page, r.listed
  FROM frontier f JOIN urls u ON u.id = f.id LEFT JOIN visits v ON v.id = f.id
    LEFT JOIN pages p ON p.id = f.id AND p.parse_key = ? LEFT JOIN verdicts r ON r.id = f.id
  ORDER BY ${order} LIMIT ?`;

/** Rows go to SQLite as one JSON list, since a call into it costs more than a row. */
const ROWS_OF_JSON = 'SELECT value ->> 0, value ->> 1 FROM json_each(?)';
const MAX_UNWRITTEN = 1000;

/** The queue of URLs to visit, shallowest first. */
export class Frontier {
  readonly #db: Database;
  readonly #insert: Statement;
  readonly #remove: Statement;
  readonly #byArrival: Statement;
  readonly #byPath: Statement;
  readonly #unwritten: [depth: number, id: number][] = [];

  constructor(db: Database) {
    this.#db = db;
    this.#insert = db.prepare(`INSERT OR IGNORE INTO frontier ${ROWS_OF_JSON}`);
    this.#remove = db.prepare(`DELETE FROM frontier WHERE (depth, id) IN (${ROWS_OF_JSON})`);
    this.#byArrival = prepareRows(db, selectWaiting('f.depth, f.id'));
    this.#byPath = prepareRows(db, selectWaiting('f.depth, u.path'));
  }

  add(id: number, depth: number): void {
    if (this.#unwritten.push([depth, id]) === MAX_UNWRITTEN) this.#write();
  }

  /** Takes up to `count` URLs. With a `parseKey` of null, none has a stored page. */
  take(count: number, parseKey: string | null, order: 'arrival' | 'path'): Waiting[] {
    this.#write();
    const rows: Row[] = (order === 'path' ? this.#byPath : this.#byArrival).all(parseKey, count);
    this.#remove.run(JSON.stringify(rows.map(([id, depth]) => [depth, id])));
    return rows.map(([id, depth, path, kind, hasLinks, stored, listed]) => {
      const answered = kind === null ? undefined : { kind, hasLinks: hasLinks === 1 };
      return { id, depth, path, answered, stored: unpackPage(stored), wasListed: listed === 1 };
    });
  }

  clear(): void {
    this.#unwritten.length = 0;
    this.#db.exec('DELETE FROM frontier');
  }

  #write(): void {
    if (this.#unwritten.length > 0) this.#insert.run(JSON.stringify(this.#unwritten.splice(0)));
  }
}
