// One site's crawl from start to end: robots.txt, the seed, the loop, and saving as it goes.

import { createHash } from 'node:crypto';
import { type Connection, withConnection } from '../fetch/connection.ts';
import { PageFetcher } from '../fetch/page-fetcher.ts';
import { obeyRobots, type RobotsFile } from '../fetch/robots-file.ts';
import { failure } from '../model/errors.ts';
import { SECOND_MS } from '../model/limits.ts';
import type { Hooks, Reporter } from '../model/result.ts';
import type { Store } from '../store/store.ts';
import { Site } from '../url/site.ts';
import type { SiteFacts } from '../verdict/context.ts';
import { admissionRulesOf } from './admission.ts';
import { Crawler } from './crawler.ts';
import { type CrawlPlan, setupOf } from './plan.ts';
import { RunMarker } from './resume.ts';
import { SeedMoved } from './seed.ts';
import { OUT_OF_TIME } from './time-budget.ts';

/** A crawl that has followed every link, and can still make requests. */
export interface Crawl {
  site: Site;
  robots: RobotsFile;
  crawler: Crawler;
  fetcher: PageFetcher;
  connection: Connection;
  parseKey: string;
}

/** Raised when a release reads new facts from pages, so that every stored page is downloaded once more. */
const FACTS_VERSION = 2;
const SAVE_EVERY_MS = 400;
const MAX_MOVES = 4;
/** How many visits may wait for a slot or a retry. */
const WAITING_VISITS = 128;

const keyOf = (value: unknown): string =>
  createHash('sha1').update(JSON.stringify(value)).digest('base64url').slice(0, 8);

class SiteCrawl<Result> {
  readonly #plan: CrawlPlan;
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #finish: (crawl: Crawl) => Promise<Result>;
  readonly #marker: RunMarker;
  #crawler: Crawler | undefined;
  #askedAtLastSave = 1;

  constructor(plan: CrawlPlan, store: Store, reporter: Reporter, finish: (crawl: Crawl) => Promise<Result>) {
    this.#plan = plan;
    this.#store = store;
    this.#reporter = reporter;
    this.#finish = finish;
    this.#marker = new RunMarker(store, keyOf([plan.seed.href, plan.address, plan.parseOptions, plan.scope]));
  }

  async run({ signal, onProgress }: Hooks): Promise<Result> {
    const startedMs = performance.now();
    const saveFailure = new AbortController();
    const tick = (): void => {
      this.#save();
      const { done = 0, asked = 0, errors = 0 } = this.#crawler?.counts ?? {};
      const pagesPerSecond = (asked * SECOND_MS) / (performance.now() - startedMs);
      onProgress?.({ done, queued: this.#crawler?.queued ?? 0, errors, pagesPerSecond });
    };
    const timer = setInterval(() => {
      try {
        tick();
      } catch (error) {
        saveFailure.abort(error);
      }
    }, SAVE_EVERY_MS);
    if (this.#marker.resumed) this.#reporter.notice('Resuming the run that did not finish.');
    try {
      const result = await this.#followMoves(AbortSignal.any([saveFailure.signal, ...(signal ? [signal] : [])]));
      tick();
      return result;
    } catch (error) {
      if (signal?.aborted) this.#save(error === OUT_OF_TIME);
      throw error;
    } finally {
      clearInterval(timer);
    }
  }

  #save(stoppedOnBudget = false): void {
    // Every run asks for the seed, so that is no progress. A run that always fails at its last step must expire.
    const asked = this.#crawler?.counts.asked ?? 0;
    if (asked > this.#askedAtLastSave || stoppedOnBudget) this.#marker.noteWork(stoppedOnBudget);
    this.#askedAtLastSave = Math.max(1, asked);
    this.#marker.save();
  }

  async #followMoves(signal: AbortSignal): Promise<Result> {
    let { seed } = this.#plan;
    for (let moves = 0; moves <= MAX_MOVES; moves++) {
      try {
        return await withConnection(seed.origin, this.#plan.requests, signal, (connection) =>
          this.#crawlAt(seed, connection),
        );
      } catch (error) {
        if (!(error instanceof SeedMoved)) throw error;
        this.#reporter.notice(
          `${seed.href} redirects to ${error.location.href}, so ${error.location.origin} is crawled.`,
        );
        for (const id of this.#crawler?.seedChain ?? []) this.#store.visits.remove(id);
        this.#store.frontier.clear();
        seed = error.location;
      }
    }
    throw failure(
      `${this.#plan.seed.href} redirects back and forth between forms of its address. Correct the server's redirects.`,
    );
  }

  async #crawlAt(seed: URL, connection: Connection): Promise<Result> {
    const { scope, requests, address } = this.#plan;
    const parseOptions = { ...this.#plan.parseOptions, site: { ...address, origin: seed.origin } };
    const site = new Site(parseOptions.site);
    const robots = await obeyRobots(connection, scope.ignoreRobots, this.#reporter);
    const visitor = await this.#plan.openVisitor(setupOf(parseOptions, scope, robots), connection, this.#reporter);
    try {
      const fetcher = new PageFetcher(visitor.visit, connection.request, requests.retries);
      const parseKey = keyOf([FACTS_VERSION, parseOptions]);
      const crawler: Crawler = new Crawler({
        site,
        store: this.#store,
        fetcher,
        rules: { ...scope, ...admissionRulesOf(scope, robots.rules) },
        parseKey,
        maxOpen: requests.concurrency + WAITING_VISITS,
        signal: connection.signal,
        logger: this.#reporter.logger,
        onSeedAnswered: () => this.#marker.settleOn(site.origin, crawler.seedChain),
      });
      this.#crawler = crawler;
      crawler.addSeed(site.own(seed) ?? site.at('/'));
      await crawler.drain();
      const result = await this.#finish({ site, robots, crawler, fetcher, connection, parseKey });
      crawler.conclude();
      return result;
    } finally {
      await visitor.close();
    }
  }
}

/** Crawls into `store`. Once the links run out, `finish` may ask for more. */
export const crawlSite = <Result>(
  plan: CrawlPlan,
  store: Store,
  hooks: Hooks,
  reporter: Reporter,
  finish: (crawl: Crawl) => Promise<Result>,
): Promise<Result> => new SiteCrawl(plan, store, reporter, finish).run(hooks);

/** What the verdict pass needs of a finished crawl, without the parts that can make requests. */
export const factsOfCrawl = ({ site, robots, crawler }: Crawl, store: Store): SiteFacts => ({
  site,
  robots: robots.rules,
  pages: store.facts,
  links: crawler.graph,
  seedChain: crawler.seedChain,
  steadyDateKinds: [],
  nowMs: Date.now(),
});
