// The faults of single pages that alerts know of, and the pages in which this run may find more.
import type { PageFault, WatchedPage } from '../model/alert.ts';
import type { Directive } from '../model/directive.ts';
import type { Reason } from '../model/verdict.ts';
import {
  type Database,
  firstValue,
  type Nullable,
  parseStored,
  prepareRows,
  prepareWrite,
  rowsById,
  type Write,
} from './database.ts';
import { PAGE } from './packed-json.ts';
import { verdictOfColumns } from './verdict-table.ts';

/** Stands in for an alert's id until the rules have decided whether the night's new faults raise one. */
const UNDECIDED = 0;

type Row = [
  id: number,
  path: string,
  reason: Nullable<Reason>,
  evidence: Nullable<string>,
  listed: number,
  wasListed: Nullable<number>,
  directives: Nullable<string>,
  knownFaults: Nullable<string>,
];

/** Which of the listed pages must be tried against robots.txt. */
export type RobotsCheck = 'none' | 'added' | 'all';

const ROBOTS_CHECKS: Record<RobotsCheck, string> = { none: 'false', added: 'old.listed IS NOT 1', all: 'true' };
const HAS_NOINDEX = `instr(coalesce(v.page, p.page), '"rule":"noindex"')`;

const selectWatched = (robotsCheck: RobotsCheck): string => `
  SELECT n.id, (SELECT path FROM urls WHERE id = n.id), n.reason, n.evidence, n.listed, old.listed,
    iif(${HAS_NOINDEX}, coalesce(v.page, p.page) -> ${PAGE.directives}, NULL),
    (SELECT group_concat(fault) FROM page_faults WHERE id = n.id)
  FROM new_verdicts n LEFT JOIN verdicts old ON old.id = n.id
    LEFT JOIN visits v ON v.id = n.id LEFT JOIN pages p ON p.id = v.id AND v.reuses
  WHERE (old.listed AND NOT n.listed OR n.listed AND (${ROBOTS_CHECKS[robotsCheck]} OR ${HAS_NOINDEX})
    OR n.id IN (SELECT id FROM page_faults))`;

const AMONG = 'IN (SELECT value FROM json_each(?))';
const IS_LOSS = "fault IN ('noindex', 'blocked', 'non-canonical')";

export class FaultTable {
  readonly #db: Database;
  readonly #add: Write;
  readonly #remove: Write;

  constructor(db: Database) {
    this.#db = db;
    this.#add = prepareWrite(db, 'INSERT INTO page_faults VALUES (?, ?, ?)');
    this.#remove = prepareWrite(db, 'DELETE FROM page_faults WHERE id = ? AND fault = ?');
  }

  /** The pages that have a known fault or may have a new one. On an ordinary night there are next to none. */
  *watchedPages(robotsCheck: RobotsCheck): Generator<WatchedPage> {
    for (const row of rowsById<Row>(this.#db, selectWatched(robotsCheck), 'n.id')) {
      const [id, path, reason, evidence, listed, wasListed, directives, knownFaults] = row;
      yield {
        id,
        path,
        verdict: verdictOfColumns(reason, evidence),
        listed: listed === 1,
        wasListed: wasListed === 1,
        directives: parseStored<Directive[]>(directives),
        knownFaults: (knownFaults?.split(',') ?? []) as PageFault[],
      };
    }
  }

  /** Adds a fault that may raise an alert. `assign` or `settle` must follow. */
  addUndecided(id: number, fault: PageFault): void {
    this.#add(id, fault, UNDECIDED);
  }

  /** Adds a fault that raises no alert, now or later. */
  addStanding(id: number, fault: PageFault): void {
    this.#add(id, fault, null);
  }

  remove(id: number, fault: PageFault): void {
    this.#remove(id, fault);
  }

  /** Drops the faults of the pages that this run has forgotten. */
  removeForgotten(): void {
    this.#db.exec('DELETE FROM page_faults WHERE id NOT IN (SELECT id FROM new_verdicts)');
  }

  /** The first paths, in order, that have one of `faults` as an undecided fault. */
  undecidedPaths(faults: readonly PageFault[], limit: number): string[] {
    const sql = `SELECT path FROM urls
      WHERE id IN (SELECT id FROM page_faults WHERE alert = ${UNDECIDED} AND fault ${AMONG}) ORDER BY path LIMIT ?`;
    return prepareRows(this.#db, sql).all(JSON.stringify(faults), limit).flat();
  }

  assign(faults: readonly PageFault[], alert: number): void {
    const sql = `UPDATE page_faults SET alert = ? WHERE alert = ${UNDECIDED} AND fault ${AMONG}`;
    this.#db.prepare(sql).run(alert, JSON.stringify(faults));
  }

  /**
   * Detaches the faults of an alert that has ended, or by default those that raised none. A page that has left the
   * sitemap cannot turn again, so only the faults of listed pages are kept.
   */
  settle(alert = UNDECIDED): void {
    this.#db.prepare(`DELETE FROM page_faults WHERE alert = ? AND ${IS_LOSS}`).run(alert);
    this.#db.prepare('UPDATE page_faults SET alert = NULL WHERE alert = ?').run(alert);
  }

  /** How many of an alert's pages still have its fault, and whether one of `seedIds` is among them. */
  remainingOf(alert: number, seedIds: number[]): { count: number; includesSeed: boolean } {
    const select = 'SELECT count(DISTINCT id) FROM page_faults WHERE alert = ?';
    return {
      count: firstValue<number>(this.#db, select, alert) ?? 0,
      includesSeed: firstValue(this.#db, `${select} AND id ${AMONG}`, alert, JSON.stringify(seedIds)) !== 0,
    };
  }
}
