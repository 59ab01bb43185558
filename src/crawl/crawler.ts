// The loop: it moves URLs from the frontier, past admission, to the fetcher, and their answers to the recorder.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FetchedPage, PageFetcher } from '../fetch/page-fetcher.ts';
import { DEFAULT_MAX_PAGES } from '../model/limits.ts';
import { isUnchecked, type PageUrl } from '../model/page.ts';
import type { Logger } from '../model/result.ts';
import { formatCount } from '../model/text.ts';
import type { Waiting } from '../store/frontier.ts';
import type { Store } from '../store/store.ts';
import type { Site } from '../url/site.ts';
import { type AdmissionRules, refusalOf, skip } from './admission.ts';
import { LinkGraph, UNLINKED_DEPTH } from './link-graph.ts';
import { Recorder } from './recorder.ts';
import { followSeed } from './seed.ts';

export interface CrawlerParts {
  site: Site;
  store: Store;
  fetcher: PageFetcher;
  rules: AdmissionRules & { maxPages: number; followNofollow: boolean };
  /** Only a page that was stored under this key is asked for conditionally. */
  parseKey: string;
  /** How many visits may be open: in flight, next in line, or waiting to be retried. */
  maxOpen: number;
  signal: AbortSignal;
  logger?: Logger;
  /** Called when the seed has answered with something other than a redirect. */
  onSeedAnswered(): void;
}

const BATCH_SIZE = 256;
const WAVE_SIZE = 20_000;
const STEPS_BETWEEN_TURNS = 1000;

export class Crawler {
  readonly graph: LinkGraph;
  readonly counts = { done: 0, asked: 0, errors: 0 };
  /** The seed, and each URL that it redirects to. */
  readonly seedChain: number[] = [];
  readonly #parts: CrawlerParts;
  readonly #recorder: Recorder;
  #batch: Waiting[] = [];
  #open = 0;
  /** Pages that count toward `--max-pages`, open ones included. */
  #spent = 0;
  #wake = (): void => {};
  #stop: { error: unknown } | undefined;

  constructor(parts: CrawlerParts) {
    this.#parts = parts;
    this.graph = new LinkGraph(parts.store.frontier, parts.rules.followNofollow);
    this.#recorder = new Recorder(parts.site, parts.store, this.graph);
  }

  get queued(): number {
    return this.graph.waiting + this.#open;
  }

  addSeed(url: PageUrl): void {
    const id = this.#recorder.idOf(url);
    this.seedChain.push(id);
    this.graph.reach(id, 0);
  }

  /** Adds a URL that is known from elsewhere than a link, and gives its id. */
  addUnlinked(url: PageUrl): number {
    const id = this.#recorder.idOf(url);
    this.graph.reach(id, UNLINKED_DEPTH);
    return id;
  }

  /** Works until the frontier is empty. */
  async drain(): Promise<void> {
    const { signal } = this.#parts;
    const wake = (): void => this.#wake();
    signal.addEventListener('abort', wake);
    try {
      for (let steps = 1; ; steps++) {
        signal.throwIfAborted();
        if (this.#stop) throw this.#stop.error;
        const waiting = this.#next();
        if (waiting) this.#handle(waiting);
        else if (this.#open === 0) return;
        else await new Promise<void>((resolve) => (this.#wake = resolve));
        // Replaying a resumed run needs no network, and would otherwise hold off signals and timers.
        if (steps % STEPS_BETWEEN_TURNS === 0) await nextTurn();
      }
    } catch (error) {
      this.#stop = { error };
      throw error;
    } finally {
      signal.removeEventListener('abort', wake);
    }
  }

  /** Leaves the store with a row for each URL that this crawl came across, and for no other. */
  conclude(): void {
    this.#parts.store.visits.keepOnly((id) => this.graph.isReached(id));
    this.#recorder.recordCutLinks();
  }

  #next(): Waiting | undefined {
    const { store, rules, parseKey, maxOpen } = this.#parts;
    // An open visit may yet turn out to be a redirect, and give its place under the limit back.
    if (this.#open >= maxOpen || (this.#open > 0 && this.#spent >= rules.maxPages)) return undefined;
    if (this.#batch.length === 0 && this.graph.waiting > 0) {
      // Under a page limit the crawl goes in sorted waves, so that timing cannot change which pages get in.
      if (rules.maxPages >= DEFAULT_MAX_PAGES)
        this.#batch = store.frontier.take(BATCH_SIZE, parseKey, 'arrival').reverse();
      else if (this.#open === 0) this.#batch = store.frontier.take(WAVE_SIZE, parseKey, 'path').reverse();
    }
    return this.#batch.pop();
  }

  #handle({ id, depth, path, answered, validators }: Waiting): void {
    if (!this.graph.take(id, depth)) return;
    const { site, rules, fetcher } = this.#parts;
    const url = site.at(path);
    const isSeed = id === this.seedChain.at(-1);
    const isNew = !this.graph.wasAdmitted(id);
    const refusal =
      refusalOf(rules, url, path, depth % UNLINKED_DEPTH, isSeed) ??
      (isNew && this.#spent >= rules.maxPages
        ? skip('max-pages', `past --max-pages ${formatCount(rules.maxPages)}`)
        : undefined);
    if (refusal) {
      this.#recorder.record(id, url, { page: refusal });
      return;
    }
    if (isNew) {
      this.graph.admit(id);
      this.#spent++;
    }
    // The seed is always asked, since its answer decides whether the run goes on.
    if (answered && !isSeed) {
      this.#recorder.replay(id);
      if (isNew) this.#countDone(answered === 'redirect');
      return;
    }
    this.#open++;
    fetcher
      .fetch({ url, validators })
      .then((answer) => this.#stop ?? this.#receive(id, url, answer, isNew))
      .catch((error) => (this.#stop ??= { error }))
      .then(() => {
        this.#open--;
        this.#wake();
      });
  }

  #receive(id: number, url: PageUrl, answer: FetchedPage, isNew: boolean): void {
    const { site, store, fetcher, signal, logger } = this.#parts;
    // Stopping makes the requests in flight fail, and those failures must not be recorded against the site.
    signal.throwIfAborted();
    const { page, refetch = [] } = answer;
    logger?.debug(
      { url, kind: page.kind, status: 'status' in page ? page.status : undefined, waitedMs: answer.waitedMs },
      'visited',
    );
    if (id === this.seedChain.at(-1)) {
      const nextSeed = followSeed(url, page, site);
      if (nextSeed) this.seedChain.push(this.#recorder.idOf(nextSeed));
      else {
        fetcher.healthCheckUrl = url;
        this.#parts.onSeedAnswered();
      }
    }
    this.#recorder.record(id, url, answer);
    this.counts.asked++;
    if (isUnchecked(page)) this.counts.errors++;
    if (isNew) this.#countDone(page.kind === 'redirect');
    for (const againId of refetch.map((again) => this.#recorder.idOf(again))) {
      store.visits.remove(againId);
      this.graph.requeue(againId);
    }
  }

  #countDone(isRedirect: boolean): void {
    this.counts.done++;
    if (isRedirect) this.#spent--;
  }
}
