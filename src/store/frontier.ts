import { DAY_MS } from '../model/limits.ts';
import type { Validators } from '../model/page.ts';
import { type Database, prepareRows, type Statement } from './database.ts';
import { PAGE, unpackValidators } from './packed-json.ts';

/** A URL that has been taken from the queue. */
export interface Waiting {
  id: number;
  depth: number;
  path: string;
  /** The answer that this run has for it already, because it is resuming or has found a shorter way there. */
  answered?: { kind: string; hasLinks: boolean };
  validators?: Validators;
}

/** What decides whether a stored page is asked for conditionally. */
export interface Conditions {
  /** It must have been parsed as this run parses. With null, no page qualifies. */
  parseKey: string | null;
  nowMs: number;
  /** How long the next run may be in coming. */
  runIntervalMs: number;
}

type Row = [id: number, depth: number, path: string, kind: string | null, hasLinks: number, validators: string | null];

/** A 304 can lie, as after a rollback. So a page is downloaded anew after 14 to 28 days, by its id, and always within 30. */
const MAX_AGE_MS = `min((14 + f.id % 15) * ${DAY_MS}, 30 * ${DAY_MS} - ?3)`;

const selectWaiting = (order: string): string => `
  SELECT f.id, f.depth, u.path, nullif(v.kind, 'skipped'), v.reuses OR v.links IS NOT NULL OR v.kind = 'unchecked',
    iif(p.parse_key = ?1 AND abs(?2 - (p.page ->> ${PAGE.fetchedAtMs})) < ${MAX_AGE_MS}, p.page -> ${PAGE.validators}, NULL)
  FROM frontier f JOIN urls u ON u.id = f.id LEFT JOIN visits v ON v.id = f.id LEFT JOIN pages p ON p.id = f.id
  ORDER BY ${order} LIMIT ?4`;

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

  /** Takes up to `count` URLs. */
  take(count: number, { parseKey, nowMs, runIntervalMs }: Conditions, order: 'arrival' | 'path'): Waiting[] {
    this.#write();
    const rows: Row[] = (order === 'path' ? this.#byPath : this.#byArrival).all(parseKey, nowMs, runIntervalMs, count);
    this.#remove.run(JSON.stringify(rows.map(([id, depth]) => [depth, id])));
    return rows.map(([id, depth, path, kind, hasLinks, validators]) => {
      const answered = kind === null ? undefined : { kind, hasLinks: hasLinks === 1 };
      return { id, depth, path, answered, validators: unpackValidators(validators) };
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
