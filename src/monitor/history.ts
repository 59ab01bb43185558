// Reads a site's history from its record.
import type { HistoryRun } from '../model/history.ts';
import type { Change, StoredRun, UrlEvent } from '../model/record.ts';
import type { Changes } from '../model/result.ts';
import { AlertTable } from '../store/alert-table.ts';
import { eventsOfRun } from '../store/change-queries.ts';
import type { SiteRecord } from '../store/site-record.ts';

const MAX_URLS_PER_CHANGE = 100;

function changesOf({ db }: SiteRecord, run: StoredRun, base: string): Changes {
  const eventsOf = (change: Change): UrlEvent[] =>
    run[change] === 0 ? [] : eventsOfRun(db, run.id, change, MAX_URLS_PER_CHANGE);
  return {
    added: eventsOf('added').map(({ path }) => base + path),
    changed: eventsOf('changed').map(({ path }) => base + path),
    removed: eventsOf('removed').flatMap(({ path, reason, evidence = '' }) =>
      reason ? { url: base + path, reason, evidence } : [],
    ),
  };
}

/** `runs` with their changes and alerts. `base` is the site's public address. */
export function describeRuns(record: SiteRecord, runs: StoredRun[], base: string): HistoryRun[] {
  const alerts = new AlertTable(record.db).all();
  return runs.map((run) => {
    const { id, atMs, exitCode, listed, added, changed, removed, outcome, message } = run;
    const raised = alerts.filter(({ raisedRun }) => raisedRun === id);
    return {
      at: new Date(atMs).toISOString().replace(/\.\d+/, ''),
      exitCode,
      listed,
      added,
      changed,
      removed,
      outcome,
      message,
      changes: changesOf(record, run, base),
      alerts: raised.map(({ kind, message, urls }) => ({ kind, message, urls })),
      endedAlerts: alerts.flatMap(({ kind, end }) => (end?.run === id ? { kind, message: end.message } : [])),
    };
  });
}
