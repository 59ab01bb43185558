// One site's crawl from start to end: robots.txt, the seed, the loop, and saving as it goes.
import { createHash } from 'node:crypto';
import { failure } from '../model/errors.ts';
import { MAX_ROBOTS_BYTES, SECOND_MS } from '../model/limits.ts';
import type { Visitor } from '../model/page.ts';
import { TOKEN } from '../model/product.ts';
import type { Hooks, Reporter } from '../model/result.ts';
import type { Store } from '../store/store.ts';
import { createFilters, type FilterPatterns, type Filters } from '../url/filters.ts';
import { Site, type SiteAddress } from '../url/site.ts';
import { Asker } from './asker.ts';
import { type Connection, type RequestPlan, withConnection } from './connection.ts';
import { Crawler } from './crawler.ts';
import { RunMarker } from './resume.ts';
import { fetchRobots, type RobotsFile, requireRobots } from './robots-file.ts';
import { SeedMoved } from './seed.ts';
import type { Reading, VisitSetup } from './visit.ts';

export interface Scope extends FilterPatterns {
  maxDepth: number;
  maxPages: number;
  fromSitemap: boolean;
  followNofollow: boolean;
  ignoreRobots: boolean;
}

export interface OpenVisitor {
  visit: Visitor;
  close(): Promise<void>;
}

export interface CrawlPlan {
  seed: URL;
  address: Omit<SiteAddress, 'origin'>;
  reading: Omit<Reading, 'site'>;
  scope: Scope;
  requests: RequestPlan;
  /** Gives the function that makes visits, here or elsewhere, and one that ends it. */
  openVisitor(setup: VisitSetup, connection: Connection, reporter: Reporter): Promise<OpenVisitor>;
}

/** A crawl that has followed every link, and can still make requests. */
export interface Crawl {
  site: Site;
  filters: Filters;
  robots: RobotsFile;
  crawler: Crawler;
  asker: Asker;
  connection: Connection;
  readingKey: string;
}

/** The reason with which a signal stops a run that has used up `--max-time`. */
export const OUT_OF_TIME = new Error('out of time');

const SAVE_EVERY_MS = 400;
const MAX_MOVES = 4;
/** The longest `Crawl-delay` that any search engine honours. */
const MAX_CRAWL_DELAY_SECONDS = 30;
/** How many visits may wait for a slot or a retry. */
const WAITING_VISITS = 128;

const keyOf = (value: unknown): string =>
  createHash('sha1').update(JSON.stringify(value)).digest('base64url').slice(0, 8);

export const setupOf = (reading: Reading, { ignoreRobots }: Scope, { bytes }: RobotsFile): VisitSetup => ({
  reading,
  robots: reading.render && !ignoreRobots ? bytes.toString('base64') : undefined,
});

/** Reads robots.txt and takes on its pace. */
export async function obeyRobots(
  connection: Connection,
  ignoreRobots: boolean,
  reporter: Reporter,
): Promise<RobotsFile> {
  const robots = await fetchRobots(connection.client.origin, connection.download);
  connection.signal.throwIfAborted();
  if (ignoreRobots) return robots;
  requireRobots(robots);
  if (robots.bytes.length > MAX_ROBOTS_BYTES) {
    reporter.warn(`${robots.url} is over the limit of 500 KiB. Like Google, sitetrawl ignores the rest. Shorten it.`);
  }
  const asked = robots.rules.crawlDelaySeconds(TOKEN) ?? 0;
  const seconds = Math.min(asked, MAX_CRAWL_DELAY_SECONDS);
  if (asked > seconds)
    reporter.warn(`robots.txt has Crawl-delay: ${asked}. Like Bing, sitetrawl waits ${seconds} s at most.`);
  else if (seconds >= 1)
    reporter.notice(`robots.txt has Crawl-delay: ${seconds}, so requests go out ${seconds} s apart.`);
  connection.pacer.minGapMs = Math.max(connection.pacer.minGapMs, seconds * SECOND_MS);
  connection.pacer.pause(seconds * SECOND_MS);
  return robots;
}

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
    this.#marker = new RunMarker(store, keyOf([plan.seed.href, plan.address, plan.reading, plan.scope]));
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
    // Asking the seed again is no progress: a run that keeps failing at its last step must grow stale.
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
      `${this.#plan.seed.href} redirects back and forth between spellings of its address. Correct the server's redirects.`,
    );
  }

  async #crawlAt(seed: URL, connection: Connection): Promise<Result> {
    const { scope, requests, address } = this.#plan;
    const reading = { ...this.#plan.reading, site: { ...address, origin: seed.origin } };
    const site = new Site(reading.site);
    const filters = createFilters(scope);
    const robots = await obeyRobots(connection, scope.ignoreRobots, this.#reporter);
    const visitor = await this.#plan.openVisitor(setupOf(reading, scope, robots), connection, this.#reporter);
    try {
      const asker = new Asker(visitor.visit, connection.request, requests.retries);
      const readingKey = keyOf(reading);
      const crawler: Crawler = new Crawler({
        site,
        store: this.#store,
        asker,
        rules: { ...scope, filters, robots: scope.ignoreRobots ? undefined : robots.rules },
        readingKey,
        maxOpen: requests.concurrency + WAITING_VISITS,
        signal: connection.signal,
        logger: this.#reporter.logger,
        onSeedAnswered: () => this.#marker.settleOn(site.origin, crawler.seedChain),
      });
      this.#crawler = crawler;
      crawler.addSeed(site.own(seed) ?? site.at('/'));
      await crawler.drain();
      const result = await this.#finish({ site, filters, robots, crawler, asker, connection, readingKey });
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
