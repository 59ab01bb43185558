import {
  closeDatabase,
  type Database,
  damage,
  firstValue,
  openDatabase,
  parseStored,
  SQLITE,
  sqliteCodeOf,
} from './database.ts';
import { Frontier } from './frontier.ts';
import { MIGRATIONS, WORKING_TABLES } from './schema.ts';
import { UrlTable } from './url-table.ts';
import { VerdictTable } from './verdict-table.ts';
import { VisitTable } from './visit-table.ts';

/** The small facts that a state file keeps besides its pages. */
export interface Meta {
  /** The run that `visits` belongs to. */
  unfinished: { scope: string; origin?: string; resumeUntilMs: number };
  accepted: {
    atMs: number;
    base: string;
    maxDepth: number;
    maxPages: number;
    out?: string;
    sitemapUrl?: string;
    digests?: Record<string, string>;
  };
}

/** One site's state. Writes gather in an open transaction until `commit`. */
export class Store {
  readonly db: Database;
  readonly urls: UrlTable;
  readonly frontier: Frontier;
  readonly visits: VisitTable;
  readonly verdicts: VerdictTable;
  #isRehearsal = false;

  constructor(file: string) {
    const db = openDatabase(file, MIGRATIONS);
    this.db = db;
    try {
      db.exec(`${WORKING_TABLES}; BEGIN`);
      this.urls = new UrlTable(db);
      this.frontier = new Frontier(db);
      this.visits = new VisitTable(db);
      this.verdicts = new VerdictTable(db);
    } catch (error) {
      closeDatabase(db);
      // Our own statements fail to compile only when a table or a column has gone.
      throw sqliteCodeOf(error) === SQLITE.error ? damage('its tables are not those of its format') : error;
    }
  }

  get<Key extends keyof Meta>(key: Key): Meta[Key] | undefined {
    return parseStored<Meta[Key]>(firstValue<string>(this.db, 'SELECT value FROM meta WHERE key = ?', key));
  }

  set<Key extends keyof Meta>(key: Key, value: Meta[Key]): void {
    this.db.prepare('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, JSON.stringify(value));
  }

  /** From here on nothing is committed, so the file stays as it is, with any run that waits to be resumed. */
  beginDryRun(): void {
    this.#isRehearsal = true;
  }

  commit(): void {
    if (!this.#isRehearsal) this.db.exec('COMMIT; BEGIN');
  }

  /** Makes this run the one that later runs compare with. `reading` says how its pages were read. */
  accept(reading: string, accepted: Meta['accepted']): void {
    this.db.exec('DELETE FROM pages WHERE id NOT IN (SELECT id FROM visits WHERE reuses)');
    this.db
      .prepare('INSERT INTO pages SELECT id, page, body_hash, ?, links FROM visits WHERE links IS NOT NULL')
      .run(reading);
    this.db.exec(`
      DELETE FROM history;
      INSERT INTO history SELECT id, reason, evidence, depth, parent, inbound, content, missed_runs FROM verdicts`);
    this.set('accepted', accepted);
    this.discard();
  }

  /** Forgets this run. Every link of a stored page has a row in `history`, so no other URL need stay. */
  discard(): void {
    this.db.exec(`
      DELETE FROM visits;
      DELETE FROM meta WHERE key = 'unfinished';
      DELETE FROM urls WHERE id NOT IN (SELECT id FROM history)`);
    this.commit();
  }

  /** Closes the file. What was not committed is dropped. */
  close(): void {
    closeDatabase(this.db);
  }
}
