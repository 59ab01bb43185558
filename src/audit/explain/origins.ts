// The origins that a run of `explain` talks to, each with one connection and its site's records.
import type { CrawlPlan } from '../../crawl/plan.ts';
import { AddressGuard } from '../../fetch/address-guard.ts';
import { type Connection, withConnection } from '../../fetch/connection.ts';
import type { Context } from '../../model/context.ts';
import type { Reporter } from '../../model/result.ts';
import { LiveOrigin } from './live-origin.ts';
import { SiteRecords } from './site-records.ts';

export interface Origin {
  live: LiveOrigin;
  records: SiteRecords;
  plan: CrawlPlan;
}

export interface OriginsSetup {
  /** How an origin is to be asked. Only the plan of the user's own site holds credentials. */
  planFor(origin: string): Promise<CrawlPlan>;
  /** The origins that the user named. Any other is known only from a site's redirect. */
  named: Set<string>;
  state?: string;
}

export class Origins {
  readonly #setup: OriginsSetup;
  readonly #context: Context;
  readonly #reporter: Reporter;
  readonly #opening = new Map<string, Promise<Origin>>();
  readonly #opened: Origin[] = [];
  readonly #guards = new Map<string, Promise<boolean>>();
  readonly #closing = new AbortController();
  readonly #connections: Promise<void>[] = [];
  readonly #closers: (() => void)[] = [];

  constructor(setup: OriginsSetup, context: Context, reporter: Reporter) {
    this.#setup = setup;
    this.#context = context;
    this.#reporter = reporter;
  }

  /** `ledFrom` is the origin whose redirect leads there. */
  at(origin: string, ledFrom?: string): Promise<Origin> {
    const opening = this.#opening.get(origin) ?? this.#open(origin, ledFrom);
    this.#opening.set(origin, opening);
    return opening;
  }

  /** False when a public site leads to a private address. */
  mayLead(from: string, to: URL): Promise<boolean> {
    const key = `${from} ${to.origin}`;
    const answer = this.#guards.get(key) ?? new AddressGuard(from).allows(to.hostname);
    this.#guards.set(key, answer);
    return answer;
  }

  errors(): string[] {
    return this.#opened.flatMap(({ live }) => live.error?.message ?? []);
  }

  async closeIdleVisitors(): Promise<void> {
    await Promise.all(this.#opened.map(({ live }) => live.visitor.closeIfIdle()));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const close of this.#closers) close();
    await Promise.all(this.#connections);
    await Promise.allSettled(this.#opening.values());
    await Promise.all(this.#opened.map(({ live }) => live.visitor.close()));
    for (const { records } of this.#opened) records.close();
  }

  async #open(origin: string, ledFrom: string | undefined): Promise<Origin> {
    const { planFor, named, state } = this.#setup;
    const plan = await planFor(origin);
    const client = { ...plan.requests.client, ledFrom: named.has(origin) ? undefined : ledFrom };
    const connection = await this.#connect(origin, { ...plan.requests, client });
    const live = await LiveOrigin.open(plan, connection, this.#reporter);
    const publicUrl = plan.folder ? plan.seed.href : plan.address.publicUrl;
    const records = new SiteRecords(plan.seed, { state, publicUrl }, this.#context.env, plan.folder !== undefined);
    const opened = { live, records, plan };
    this.#opened.push(opened);
    return opened;
  }

  /** Gives a connection that stays open until `close`. */
  #connect(origin: string, requests: CrawlPlan['requests']): Promise<Connection> {
    this.#closing.signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const keepOpen = (connection: Connection): Promise<void> => {
        resolve(connection);
        return new Promise((close) => this.#closers.push(close));
      };
      // Each connection listens to a signal of its own, since Node warns of many listeners on one.
      const signal = this.#context.signal && AbortSignal.any([this.#context.signal]);
      this.#connections.push(withConnection(origin, requests, signal, keepOpen).catch(reject));
    });
  }
}
