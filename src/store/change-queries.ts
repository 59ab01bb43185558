// What accepted runs changed, for the history and the overview.
import type { Reason } from '../model/reasons.ts';
import type { Change, UrlEvent } from '../model/record.ts';
import { type Database, type Nullable, prepareRows } from './database.ts';

type Row = [atMs: number, path: string, event: Change, reason: Nullable<Reason>, evidence: Nullable<string>];

/** The first `limit` events of one kind in a run, by path. */
export function eventsOfRun(db: Database, run: number, change: Change, limit: number): UrlEvent[] {
  const sql = `SELECT r.at_ms, u.path, e.event, e.reason, e.evidence
    FROM events e JOIN runs r ON r.id = e.run JOIN urls u ON u.id = e.id
    WHERE e.run = ? AND e.event = ? ORDER BY u.path LIMIT ?`;
  const rows: Row[] = prepareRows(db, sql).all(run, change, limit);
  return rows.map(([atMs, path, event, reason, evidence]) => ({
    atMs,
    path,
    event,
    reason: reason ?? undefined,
    evidence: evidence ?? undefined,
  }));
}
