import type { Finding, FixedFinding, Severity } from '../model/audit.ts';
import { type EarlierFinding, type EarlierFindingRow, earlierFindingOf } from './audit-history.ts';
import { type Database, prepareRows, prepareWrite, streamRows, type Write } from './database.ts';

const TABLES = `
  -- A finding that --ignore accepts has no cause.
  CREATE TEMP TABLE findings (
    cause INTEGER, rule TEXT, severity TEXT, url TEXT, evidence TEXT, sources TEXT, is_new INTEGER, clicks INTEGER,
    section TEXT
  );
  CREATE TEMP TABLE fixed (rule TEXT, severity TEXT, url TEXT, evidence TEXT)`;

export interface StoredFinding extends EarlierFinding {
  cause?: number;
  isNew: boolean;
  clicks: number;
  section: string;
}

/** This audit's findings, and those of the earlier audit that are fixed. */
export class FindingTable {
  readonly #db: Database;
  readonly #add: Write;
  readonly #addFixed: Write;

  constructor(db: Database) {
    this.#db = db;
    db.exec(TABLES);
    this.#add = prepareWrite(db, 'INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)');
    this.#addFixed = prepareWrite(db, 'INSERT INTO fixed VALUES (?, ?, ?, ?)');
  }

  add({ cause, rule, severity, url, evidence, sources, isNew, clicks, section }: StoredFinding): void {
    const sourcesJson = sources ? JSON.stringify(sources) : null;
    this.#add(cause ?? null, rule, severity, url, evidence, sourcesJson, Number(isNew), clicks, section);
  }

  /** Call it after the last `add`. */
  buildIndexes(): void {
    this.#db.exec(`
      CREATE INDEX temp.by_cause ON findings (cause, clicks DESC, url);
      CREATE INDEX temp.by_rule ON findings (rule, url)`);
  }

  /** Those of `earlier` that this audit does not have. */
  *missingOf(earlier: Iterable<EarlierFinding>): Generator<EarlierFinding> {
    const select = prepareRows(this.#db, 'SELECT 1 FROM findings WHERE rule = ? AND url = ?');
    for (const finding of earlier) if (!select.get(finding.rule, finding.url)) yield finding;
  }

  /** Most clicks first, and then by URL. */
  *ofCause(cause: number, fix: string): Generator<Finding> {
    const sql = `SELECT is_new, rule, url, severity, evidence, sources FROM findings
      WHERE cause = ? ORDER BY clicks DESC, url`;
    for (const [isNew, ...row] of streamRows<[number, ...EarlierFindingRow]>(this.#db, sql, cause)) {
      const { rule, severity, url, evidence, sources } = earlierFindingOf(row);
      const finding: Finding = { rule, severity, url, evidence, fix, cause, isNew: isNew === 1 };
      if (sources) finding.sources = sources;
      yield finding;
    }
  }

  /** The ignored ones too. Of a rule's findings for one URL, the most severe comes last. */
  *all(): Generator<EarlierFinding> {
    const sql = `SELECT rule, url, severity, evidence, sources FROM findings
      ORDER BY rule, url, severity = 'error', severity = 'warning'`;
    for (const row of streamRows<EarlierFindingRow>(this.#db, sql)) yield earlierFindingOf(row);
  }

  addFixed({ rule, severity, url, evidence }: FixedFinding): void {
    this.#addFixed(rule, severity, url, evidence);
  }

  /** Worst first. */
  *fixed(): Generator<FixedFinding> {
    const sql = "SELECT * FROM fixed ORDER BY severity = 'info', severity, rule, url";
    for (const [rule, severity, url, evidence] of streamRows<[string, Severity, string, string]>(this.#db, sql))
      yield { rule, severity, url, evidence };
  }
}
