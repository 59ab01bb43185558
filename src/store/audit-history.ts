// What an audit is compared with: the site's last audit, or a saved one.
import type { FixedFinding, Severity, TrendPoint } from '../model/audit.ts';
import {
  type Database,
  firstValue,
  type Nullable,
  parseStored,
  prepareRows,
  prepareWrite,
  type Statement,
  streamRows,
  type Write,
} from './database.ts';

const AUDITS_KEPT = 400;

export type EarlierFinding = FixedFinding & { sources?: string[] };
export type EarlierFindingRow = [
  rule: string,
  url: string,
  severity: Severity,
  evidence: string,
  sources: Nullable<string>,
];

export const earlierFindingOf = ([rule, url, severity, evidence, sources]: EarlierFindingRow): EarlierFinding => ({
  rule,
  severity,
  url,
  evidence,
  sources: parseStored<string[]>(sources),
});

/** An earlier audit's findings, and the pages that Google could index then. */
export class EarlierAudit {
  readonly #db: Database;
  readonly #prefix: string;
  readonly #severity: Statement;
  readonly #putFinding: Write;
  readonly #removeFinding: Write;
  readonly #putIndexable: Write;
  readonly #removeIndexable: Write;

  constructor(db: Database, prefix: 'last' | 'baseline') {
    this.#db = db;
    this.#prefix = prefix;
    if (prefix === 'baseline') {
      db.exec(`
        CREATE TEMP TABLE baseline_findings (
          rule TEXT, url TEXT, severity TEXT, evidence TEXT, sources TEXT, PRIMARY KEY (rule, url)
        ) WITHOUT ROWID;
        CREATE TEMP TABLE baseline_indexable (url TEXT PRIMARY KEY) WITHOUT ROWID`);
    }
    this.#severity = prepareRows(db, `SELECT severity FROM ${prefix}_findings WHERE rule = ? AND url = ?`);
    this.#putFinding = prepareWrite(db, `INSERT OR REPLACE INTO ${prefix}_findings VALUES (?, ?, ?, ?, ?)`);
    this.#removeFinding = prepareWrite(db, `DELETE FROM ${prefix}_findings WHERE rule = ? AND url = ?`);
    this.#putIndexable = prepareWrite(db, `INSERT OR IGNORE INTO ${prefix}_indexable VALUES (?)`);
    this.#removeIndexable = prepareWrite(db, `DELETE FROM ${prefix}_indexable WHERE url = ?`);
  }

  severityOf(rule: string, url: string): Severity | undefined {
    return this.#severity.get(rule, url)?.[0];
  }

  /** The finding that it has just given may be removed meanwhile. */
  *findings(): Generator<EarlierFinding> {
    const sql = `SELECT rule, url, severity, evidence, sources FROM ${this.#prefix}_findings`;
    for (const row of streamRows<EarlierFindingRow>(this.#db, sql)) yield earlierFindingOf(row);
  }

  putFinding({ rule, url, severity, evidence, sources }: EarlierFinding): void {
    this.#putFinding(rule, url, severity, evidence, sources ? JSON.stringify(sources) : null);
  }

  removeFinding({ rule, url }: EarlierFinding): void {
    this.#removeFinding(rule, url);
  }

  /** Sorted. The URL that it has just given may be removed meanwhile. */
  *indexableUrls(): Generator<string> {
    for (const [url] of streamRows<[string]>(this.#db, `SELECT url FROM ${this.#prefix}_indexable ORDER BY url`))
      yield url;
  }

  putIndexable(url: string): void {
    this.#putIndexable(url);
  }

  removeIndexable(url: string): void {
    this.#removeIndexable(url);
  }
}

/** The site's audits, oldest first. */
export const readTrend = (db: Database): TrendPoint[] =>
  parseStored<TrendPoint[]>(firstValue<string>(db, "SELECT value FROM meta WHERE key = 'audits'")) ?? [];

export function writeTrend(db: Database, trend: TrendPoint[]): void {
  db.prepare("INSERT OR REPLACE INTO meta VALUES ('audits', ?)").run(JSON.stringify(trend.slice(-AUDITS_KEPT)));
}
