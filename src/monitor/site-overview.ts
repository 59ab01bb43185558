// Reads what the overview shows from each site's record. It takes no lock, so it works while sites run.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { StoredAlert } from '../model/alert.ts';
import type { Environment } from '../model/context.ts';
import { messageOf } from '../model/errors.ts';
import { DAY_MS } from '../model/limits.ts';
import type { SiteOverview } from '../model/overview.ts';
import type { StoredRun, UrlEvent } from '../model/record.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { AlertTable } from '../store/alert-table.ts';
import { eventsOfRun } from '../store/change-queries.ts';
import { readRecord, type SiteRecord } from '../store/site-record.ts';
import { SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';
import { concern, concernsOf, nextRunAfter, overdueTimeOf } from './attention.ts';
import { describeChanges, outcomeLabel } from './outcome.ts';
import { addressOf, siteNamesOf } from './site-names.ts';

const TREND_RUNS = 90;
const RECENT_MS = 30 * DAY_MS;
const MAX_EVENTS = 500;

interface Recorded {
  base?: string;
  runs: StoredRun[];
  openAlerts: StoredAlert[];
  events: UrlEvent[];
  omittedEvents: number;
}

const NOTHING_RECORDED: Recorded = { runs: [], openAlerts: [], events: [], omittedEvents: 0 };

function readRecorded(record: SiteRecord, nowMs: number): Recorded {
  const runs = record.runs();
  const recent = runs.filter(({ outcome, atMs }) => outcome === 'accepted' && nowMs - atMs <= RECENT_MS);
  const events: UrlEvent[] = [];
  let total = 0;
  for (const run of recent.reverse()) {
    // A first run adds every page, which is no change to the site.
    if (run.added === run.listed && run.removed === 0) continue;
    for (const change of ['removed', 'added', 'changed'] as const) {
      total += run[change];
      const room = MAX_EVENTS - events.length;
      if (run[change] > 0 && room > 0) events.push(...eventsOfRun(record.db, run.id, change, room));
    }
  }
  const openAlerts = new AlertTable(record.db).open();
  return { base: record.lastAccepted()?.base, runs, openAlerts, events, omittedEvents: total - events.length };
}

function overviewOf(site: ConfiguredSite, name: string, recorded: Recorded, nowMs: number): SiteOverview {
  const { schedule, timezone, settings } = site;
  const { runs, events, omittedEvents } = recorded;
  const address = addressOf(site);
  const timing = { schedule, timezone, maxTimeSeconds: settings.maxTime };
  const runTimesMs = runs.map(({ atMs }) => atMs);
  const overdueMs = overdueTimeOf(runTimesMs, timing);
  const openAlerts = recorded.openAlerts.filter(({ kind }) => !settings.ignoreAlert.includes(kind));
  const last = runs.at(-1);
  const auditFile = settings.audit && resolve(settings.audit, 'audit.html');
  return {
    name,
    address,
    base: recorded.base ?? address,
    concerns: concernsOf(last, openAlerts, overdueMs, nowMs),
    runs: runs.slice(-TREND_RUNS),
    listed: runs.findLast(({ outcome }) => outcome === 'accepted')?.listed,
    lastRun: last && {
      atMs: last.atMs,
      outcome: outcomeLabel(last.outcome, last.exitCode),
      changes: last.outcome === 'accepted' ? describeChanges(last) : undefined,
    },
    nextRunMs: nextRunAfter(timing, nowMs),
    overdueMs,
    auditFile: auditFile && existsSync(auditFile) ? auditFile : undefined,
    events,
    omittedEvents,
  };
}

function rankOf({ concerns: [worst] }: SiteOverview): number {
  if (!worst) return 2;
  return worst.severity === 'error' ? 0 : 1;
}

/** The sites that need attention come first, and otherwise the order is that of the config file. */
export function readOverviews(sites: ConfiguredSite[], env: Environment, nowMs: number): SiteOverview[] {
  const names = siteNamesOf(sites);
  const overviews = sites.map((site, index) => {
    const name = names[index] ?? '';
    const file = join(siteFolderOf(seedOf(site.url, site.settings), site.settings, env), SITEMAP_STATE);
    try {
      const recorded = readRecord(file, (record) => readRecorded(record, nowMs));
      return overviewOf(site, name, recorded ?? NOTHING_RECORDED, nowMs);
    } catch (error) {
      // One site's state, such as a file of a newer release, must not take the others off the page.
      const concerns = [concern('error', 'Unreadable', `Its state cannot be read: ${messageOf(error)}`)];
      return { ...overviewOf(site, name, NOTHING_RECORDED, nowMs), concerns };
    }
  });
  return overviews.sort((a, b) => rankOf(a) - rankOf(b));
}
