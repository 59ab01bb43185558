// The audit's facts about each page's content, and the samples that it compares.
import type { AuditFacts } from '../model/audit-facts.ts';
import {
  type Database,
  parseStored,
  prepareRows,
  prepareWrite,
  rowsById,
  type Statement,
  type Write,
} from './database.ts';
import { linksFromBlob, linksToBlob } from './packed-links.ts';

export class ContentTable {
  readonly #db: Database;
  readonly #facts: Statement;
  readonly #putSample: Write;
  readonly #sample: Statement;

  constructor(db: Database) {
    this.#db = db;
    db.exec('CREATE TEMP TABLE samples (id INTEGER PRIMARY KEY, sample BLOB NOT NULL)');
    this.#facts = prepareRows(db, 'SELECT audit_facts FROM visits WHERE id = ?');
    this.#putSample = prepareWrite(db, 'INSERT INTO samples VALUES (?, ?)');
    this.#sample = prepareRows(db, 'SELECT sample FROM samples WHERE id = ?');
  }

  factsOf(id: number): AuditFacts | undefined {
    return parseStored<AuditFacts>(this.#facts.get(id)?.[0] as string | undefined);
  }

  *allFacts(): Generator<{ id: number; facts: AuditFacts }> {
    const select = 'SELECT id, audit_facts FROM visits WHERE audit_facts IS NOT NULL';
    for (const [id, facts] of rowsById<[number, string]>(this.#db, select, 'id'))
      yield { id, facts: parseStored<AuditFacts>(facts) };
  }

  putSample(id: number, sample: Uint32Array): void {
    this.#putSample(id, linksToBlob(sample));
  }

  /** Empty for a page that has none. */
  sampleOf(id: number): Uint32Array {
    return linksFromBlob(this.#sample.get(id)?.[0]);
  }
}
