// Applies the alert rules to one run's verdicts, and stores what they decide. It must run before the run is recorded.
import { createHash } from 'node:crypto';
import type { RobotsFile } from '../../fetch/robots-file.ts';
import {
  type Alert,
  type AlertBaseline,
  type AlertKind,
  type EndedAlert,
  MAX_ALERT_URLS,
  type NewAlert,
  type StoredAlert,
} from '../../model/alert.ts';
import { type CrawlSettings, SCOPE_OPTIONS } from '../../settings/options.ts';
import { AlertTable } from '../../store/alert-table.ts';
import { FaultTable } from '../../store/fault-table.ts';
import { acceptedSizes, addedPaths, lostSince, nextRunId } from '../../store/size-queries.ts';
import type { Store } from '../../store/store.ts';
import { createFilters } from '../../url/filters.ts';
import type { SiteFacts } from '../../verdict/context.ts';
import { certificateAlert, certificateAlertEnd } from './certificate-rule.ts';
import { type Closing, closingOf } from './closing-rule.ts';
import { FAULTS_BY_KIND, NewFaults, type PageAlertKind } from './new-faults.ts';
import { clearedFaultsOf, type FaultContext, faultsOf } from './page-faults.ts';
import { alertContinuedBy, describeGroup, groupsToRaise, pageAlertEnd } from './page-rules.ts';
import { type RobotsWatch, watchRobots } from './robots-watch.ts';
import { describeGrowth, describeShrink, grownFrom, shrunkFrom, sizeAlertEnd } from './size-rules.ts';

/** One run that reached its verdicts. */
export interface CheckedRun {
  facts: SiteFacts;
  robotsFile: RobotsFile;
  certificateEndsAtMs?: number;
  listed: number;
  /** False when the guard holds it back or it lists nothing. Such a run can raise alerts on pages, but ends none. */
  isAccepted: boolean;
}

export interface AlertNews {
  alerts: Alert[];
  endedAlerts: EndedAlert[];
  /** Bans on engines that the first look at the site took as meant. */
  notices: string[];
}

const isPageKind = (kind: AlertKind): kind is PageAlertKind => kind in FAULTS_BY_KIND;

function scopeDigestOf({ pages, seedChain }: SiteFacts, settings: CrawlSettings): string {
  const scope = Object.keys(SCOPE_OPTIONS).map((key) => settings[key as keyof typeof SCOPE_OPTIONS]);
  const chosen = [pages.pathOf(seedChain[0] ?? 0), settings.render, scope];
  return createHash('sha1').update(JSON.stringify(chosen)).digest('base64url');
}

class AlertCheck {
  readonly #store: Store;
  readonly #run: CheckedRun;
  readonly #settings: CrawlSettings;
  readonly #alerts: AlertTable;
  readonly #faults: FaultTable;
  readonly #runId: number;
  readonly #baseline: AlertBaseline | undefined;
  readonly #robots: RobotsWatch;
  readonly #scope: string;
  readonly #closing: Closing;
  /** Where the seed's redirects end now, and where they ended in the last accepted run. */
  readonly #seedIds: number[];
  readonly #news: AlertNews = { alerts: [], endedAlerts: [], notices: [] };

  constructor(store: Store, run: CheckedRun, settings: CrawlSettings) {
    const { site, pages, seedChain, nowMs } = run.facts;
    this.#store = store;
    this.#run = run;
    this.#settings = settings;
    this.#alerts = new AlertTable(store.db);
    this.#faults = new FaultTable(store.db);
    this.#runId = nextRunId(store.db);
    this.#baseline = this.#alerts.baseline();
    this.#robots = watchRobots(run.robotsFile, site, settings.ignoreRobots, this.#baseline?.robotsDigest);
    this.#scope = scopeDigestOf(run.facts, settings);
    this.#closing = {
      nowMs,
      ignoredKinds: settings.ignoreAlert,
      isNewlyForced: settings.force && !this.#baseline?.wasForced,
      hasNewScope: this.#scope !== this.#baseline?.scope,
    };
    const lastSeed = store.runs.lastAccepted()?.seeds.at(-1);
    this.#seedIds = [seedChain.at(-1), lastSeed && pages.idOf(lastSeed)].filter((id) => typeof id === 'number');
  }

  run(): AlertNews {
    const { facts, certificateEndsAtMs, isAccepted } = this.#run;
    const newFaults = this.#updateFaults();
    for (const alert of this.#alerts.open()) if (isAccepted || alert.kind === 'certificate') this.#endIfOver(alert);
    this.#raiseForPages(newFaults);
    const certificate = certificateAlert(facts.site.origin, certificateEndsAtMs, facts.nowMs);
    if (certificate && this.#mayRaise('certificate')) this.#raise(certificate);
    if (!isAccepted) return this.#news;

    const sizeFromRun = this.#sizeFromRun();
    if (sizeFromRun !== this.#runId) this.#raiseForSize(sizeFromRun);
    this.#alerts.forgetOld();
    this.#alerts.setBaseline({
      scope: this.#scope,
      robotsDigest: this.#robots.digest,
      ignoredRobots: this.#settings.ignoreRobots,
      wasForced: this.#settings.force,
      sizeFromRun,
    });
    return this.#news;
  }

  #updateFaults(): NewFaults {
    const { facts, isAccepted } = this.#run;
    const context: FaultContext = {
      site: facts.site,
      filters: createFilters(this.#settings),
      robots: this.#robots.rules,
      ignoresRobots: this.#settings.ignoreRobots,
      nowMs: facts.nowMs,
    };
    const newFaults = new NewFaults();
    for (const page of this.#faults.watchedPages(this.#robots.check)) {
      const faults = faultsOf(page, context);
      if (isAccepted) for (const fault of clearedFaultsOf(page, faults, context)) this.#faults.remove(page.id, fault);
      for (const fault of page.knownFaults) faults.delete(fault);
      // The user has dropped --ignore-robots, so the block need not be new.
      if (this.#baseline?.ignoredRobots) faults.delete('blocked');

      if (page.wasListed || (page.listed && !this.#baseline)) {
        for (const fault of faults.keys()) this.#faults.addUndecided(page.id, fault);
        newFaults.addPage(faults, this.#seedIds.includes(page.id));
      } else if (page.listed) {
        for (const fault of faults.keys()) this.#faults.addStanding(page.id, fault);
      }
    }
    if (isAccepted) this.#faults.removeForgotten();
    return newFaults;
  }

  #endIfOver(alert: StoredAlert): void {
    const { facts, certificateEndsAtMs, listed } = this.#run;
    const { id, kind, size } = alert;
    const remaining = this.#faults.remainingOf(id, this.#seedIds);
    let recovery: string | undefined;
    if (isPageKind(kind)) recovery = pageAlertEnd({ kind, size }, remaining);
    else if (kind === 'certificate')
      recovery = certificateAlertEnd(facts.site.origin, certificateEndsAtMs, facts.nowMs);
    else recovery = sizeAlertEnd(alert, listed);

    const message = recovery ?? closingOf(alert, remaining.includesSeed, this.#closing);
    if (message === undefined) return;
    this.#alerts.end(id, this.#runId, facts.nowMs, message);
    this.#faults.settle(id);
    this.#news.endedAlerts.push({ kind, message });
  }

  #raiseForPages(newFaults: NewFaults): void {
    const groups = newFaults.groups().filter(({ kind }) => !this.#settings.ignoreAlert.includes(kind));
    const listedBefore = acceptedSizes(this.#store.db).at(-1)?.listed ?? 0;
    const raising = groupsToRaise(groups, listedBefore, this.#baseline === undefined);
    const open = this.#alerts.open();
    for (const group of groups) {
      const { kind, count } = group;
      const continued = alertContinuedBy(group, open, this.#runId - this.#settings.spread + 1);
      if (continued) {
        this.#alerts.grow(continued.id, count);
        this.#faults.assign(FAULTS_BY_KIND[kind], continued.id);
      } else if (raising.includes(group)) {
        const urls = this.#urlsOf(this.#faults.undecidedPaths(FAULTS_BY_KIND[kind], MAX_ALERT_URLS));
        const id = this.#raise({ kind, message: describeGroup(group), urls, size: count });
        this.#faults.assign(FAULTS_BY_KIND[kind], id);
      } else if (kind === 'shut-out') {
        this.#news.notices.push(describeGroup(group));
      }
    }
    this.#faults.settle();
  }

  /** Sizes from before a change that the user chose, or from during a growth that has ended, are no measure. */
  #sizeFromRun(): number {
    const { isNewlyForced, hasNewScope } = this.#closing;
    const startsAnew = isNewlyForced || hasNewScope || this.#news.endedAlerts.some(({ kind }) => kind === 'growth');
    return startsAnew || !this.#baseline ? this.#runId : this.#baseline.sizeFromRun;
  }

  #raiseForSize(sizeFromRun: number): void {
    const { db } = this.#store;
    const { facts, listed } = this.#run;
    const sizes = acceptedSizes(db);
    const comparable = sizes.filter(({ run }) => run >= sizeFromRun);
    const high = shrunkFrom(comparable, listed, facts.nowMs);
    if (high && this.#mayRaise('shrink')) {
      const { paths, groups } = lostSince(db, high.run, MAX_ALERT_URLS);
      const message = describeShrink(high, listed, groups);
      this.#raise({ kind: 'shrink', message, urls: this.#urlsOf(paths), size: high.listed });
    }
    const last = grownFrom(sizes, listed, facts.nowMs);
    if (last && this.#mayRaise('growth')) {
      const paths = this.#store.verdicts.changed('added', MAX_ALERT_URLS).map(({ path }) => path);
      const message = describeGrowth(last, listed, addedPaths(db));
      this.#raise({ kind: 'growth', message, urls: this.#urlsOf(paths), size: last.listed });
    }
  }

  /** For the kinds of which only one alert is open at a time. */
  #mayRaise(kind: AlertKind): boolean {
    return !this.#settings.ignoreAlert.includes(kind) && !this.#alerts.open().some((alert) => alert.kind === kind);
  }

  #urlsOf(paths: string[]): string[] {
    return paths.map((path) => this.#run.facts.site.publicBase + path);
  }

  #raise(alert: NewAlert): number {
    const { webhook, webhookOn } = this.#settings;
    const { kind, message, urls } = alert;
    this.#news.alerts.push({ kind, message, urls });
    const isForWebhook = webhook !== undefined && webhookOn !== 'success';
    return this.#alerts.raise(alert, this.#runId, this.#run.facts.nowMs, isForWebhook);
  }
}

/** What it stores is committed with the run, and so never in a dry run. */
export const checkAlerts = (store: Store, run: CheckedRun, settings: CrawlSettings): AlertNews =>
  new AlertCheck(store, run, settings).run();
