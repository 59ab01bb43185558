import type { Finding, FixedFinding, Severity } from '../model/audit.ts';
import { type Database, firstValue, prepareRows, type Statement, streamRows } from './database.ts';

const TABLES = `
  CREATE TEMP TABLE findings (cause INTEGER, rule TEXT, severity TEXT, url TEXT, evidence TEXT, is_new INTEGER);
  CREATE TEMP TABLE fixed (rule TEXT, severity TEXT, url TEXT, evidence TEXT)`;

const GONE = `SELECT rule, severity, url, evidence FROM last_findings l
  WHERE NOT EXISTS (SELECT 1 FROM findings f WHERE f.rule = l.rule AND f.url = l.url)`;

type FixedRow = [rule: string, severity: Severity, url: string, evidence: string];

const fixedOf = ([rule, severity, url, evidence]: FixedRow): FixedFinding & { title: string } => ({
  rule,
  severity,
  url,
  evidence,
  title: rule,
});

/** This audit's findings, and those of the last one. */
export class FindingTable {
  readonly #db: Database;
  readonly #insert: Statement;
  readonly #known: Statement;

  constructor(db: Database) {
    this.#db = db;
    db.exec(TABLES);
    this.#insert = db.prepare('INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?)');
    this.#known = prepareRows(db, 'SELECT 1 FROM last_findings WHERE rule = ? AND url = ?');
  }

  wasKnown(rule: string, url: string): boolean {
    return this.#known.get(rule, url) !== undefined;
  }

  add({ cause, rule, severity, url, evidence, isNew }: Omit<Finding, 'fix'>): void {
    this.#insert.run(cause, rule, severity, url, evidence, Number(isNew));
  }

  /** Works out which of the last audit's findings are fixed, and gives their number. Call it after the last `add`. */
  findFixed(wasLookedAt: (finding: FixedFinding) => boolean): number {
    this.#db.exec(
      'CREATE INDEX temp.by_cause ON findings (cause, url); CREATE INDEX temp.by_url ON findings (url, rule)',
    );
    const insert = this.#db.prepare('INSERT INTO fixed VALUES (?, ?, ?, ?)');
    for (const row of streamRows<FixedRow>(this.#db, GONE)) if (wasLookedAt(fixedOf(row))) insert.run(...row);
    return firstValue<number>(this.#db, 'SELECT count(*) FROM fixed') ?? 0;
  }

  *ofCause(cause: number, fix: string): Generator<Finding> {
    const sql = 'SELECT rule, severity, url, evidence, is_new FROM findings WHERE cause = ? ORDER BY url';
    for (const [rule, severity, url, evidence, isNew] of streamRows<[...FixedRow, number]>(this.#db, sql, cause)) {
      yield { rule, severity, url, evidence, fix, cause, isNew: isNew === 1 };
    }
  }

  *fixed(): Generator<FixedFinding & { title: string }> {
    for (const row of streamRows<FixedRow>(this.#db, 'SELECT * FROM fixed')) yield fixedOf(row);
  }

  /** Makes these the findings that the next audit compares with. Those that could not be looked at carry over. */
  remember(): void {
    this.#db.exec(`
      DELETE FROM last_findings WHERE (rule, url) IN (SELECT rule, url FROM fixed);
      INSERT OR REPLACE INTO last_findings SELECT rule, url, severity, evidence FROM findings`);
  }
}
