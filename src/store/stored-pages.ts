// What the last accepted run stored of each page, for deciding which are due and which go first.
import type { Page } from '../model/page.ts';
import type { ContentHistory, Reason } from '../model/verdict.ts';
import { type Database, type Nullable, rowsById, streamRows } from './database.ts';
import { CONTENT, unpackContent, unpackPage } from './packed-json.ts';

export interface StoredPage {
  id: number;
  page: Page;
  reason: Reason;
  content?: ContentHistory;
}

/** Only a page that was parsed as this run parses can stand in for a request. */
const USABLE = 'FROM verdicts v JOIN pages p USING (id) WHERE p.parse_key = ?';

export class StoredPages {
  readonly #db: Database;
  readonly #parseKey: string;

  constructor(db: Database, parseKey: string) {
    this.#db = db;
    this.#parseKey = parseKey;
  }

  counts(): { listed: number; unlisted: number } {
    return this.#db.prepare('SELECT total(listed) AS listed, total(NOT listed) AS unlisted FROM verdicts').get();
  }

  *parents(): Generator<{ id: number; parent: number; isListed: boolean }> {
    const sql = 'SELECT id, parent, listed FROM verdicts WHERE parent IS NOT NULL';
    for (const [id, parent, listed] of rowsById<[number, number, number]>(this.#db, sql, 'id'))
      yield { id, parent, isListed: listed === 1 };
  }

  *unlisted(): Generator<StoredPage> {
    const sql = `SELECT id, page, reason, content ${USABLE} AND NOT listed`;
    type Row = [id: number, page: string, reason: Reason, content: Nullable<string>];
    for (const [id, page, reason, content] of streamRows<Row>(this.#db, sql, this.#parseKey))
      yield { id, page: unpackPage(page), reason, content: unpackContent(content) };
  }

  /** The listed pages that gave an answer when they were last asked for. */
  *listed(): Generator<{ id: number; lastChangeMs?: number }> {
    const sql = `SELECT id, content ->> ${CONTENT.lastChangeMs} ${USABLE} AND reason IS NULL`;
    for (const [id, lastChangeMs] of streamRows<[number, Nullable<number>]>(this.#db, sql, this.#parseKey))
      yield { id, lastChangeMs: lastChangeMs ?? undefined };
  }

  /** The pages that are listed in the place of a duplicate. */
  originals(): number[] {
    return this.#ids('SELECT DISTINCT duplicate_of FROM verdicts WHERE duplicate_of IS NOT NULL');
  }

  /** The pages that led to a new page in the latest runs, other than in a run to which most pages were new. */
  parentsOfAdded(runs: number): number[] {
    const latest = `SELECT id FROM runs WHERE outcome = 'accepted' AND added < listed / 2 ORDER BY id DESC LIMIT ${runs}`;
    return this.#ids(`SELECT DISTINCT parent FROM events JOIN verdicts USING (id)
      WHERE event = 'added' AND parent IS NOT NULL AND run IN (${latest})`);
  }

  /** The URLs that gave the last run no answer and this run none yet, those that have gone longest without one first. */
  longestUnchecked(): number[] {
    return this.#ids(`SELECT id FROM verdicts WHERE reason = 'not-checked' AND missed_runs = 0
      AND id NOT IN (SELECT id FROM visits) ORDER BY content ->> ${CONTENT.uncheckedSinceMs}, depth, id`);
  }

  #ids(sql: string): number[] {
    return Array.from(streamRows<[number]>(this.#db, sql), ([id]) => id);
  }
}
