// Counts each page's failed tries across the runs that `--max-time` stops. Otherwise a page that hangs would
// start its tries afresh in every run, and no run would ever finish.
import type { FetchedPage, PageFetcher } from '../fetch/page-fetcher.ts';
import type { FailurePage, PageUrl } from '../model/page.ts';
import type { Task, Visitor } from '../model/visit.ts';

const MAX_PAGES_COUNTED = 10_000;

const triesUsedUp = (tries: number): FailurePage => ({
  kind: 'failure',
  message: `no trustworthy answer in ${tries} tries, over runs that --max-time stopped`,
  retryable: false,
});

export class AttemptLog {
  readonly #failures: Map<string, number>;
  readonly #inFlight = new Map<PageUrl, number>();
  readonly #startedMs = performance.now();

  constructor(carried: Record<string, number> = {}) {
    this.#failures = new Map(Object.entries(carried));
  }

  /** `visit`, with a note of how long each request has been waiting. */
  watch(visit: Visitor): Visitor {
    return async (task, cookie, onDownloaded) => {
      this.#inFlight.set(task.url, performance.now());
      const result = await visit(task, cookie, onDownloaded);
      this.#inFlight.delete(task.url);
      return result;
    };
  }

  /** Fetches a page with the tries that earlier runs have left it. The last try is one more, at the end of the crawl. */
  fetch(fetcher: PageFetcher, task: Task, retries: number, isLastTry: boolean): Promise<FetchedPage> {
    const failures = this.#failures.get(task.url) ?? 0;
    const triesLeft = retries + (isLastTry ? 2 : 1) - failures;
    if (triesLeft <= 0) return Promise.resolve({ page: triesUsedUp(failures) });
    const onFailedAttempt = (): void => this.#noteFailure(task.url);
    return fetcher.fetch(task, { retries: isLastTry ? 0 : triesLeft - 1, onFailedAttempt });
  }

  /** Call it when the time runs out. A request that has waited for a third of the run counts as a failed try. */
  noteOutOfTime(): void {
    const nowMs = performance.now();
    for (const [url, sinceMs] of this.#inFlight)
      if (nowMs - sinceMs > (nowMs - this.#startedMs) / 3) this.#noteFailure(url);
  }

  toJSON(): Record<string, number> {
    return Object.fromEntries(this.#failures);
  }

  #noteFailure(url: PageUrl): void {
    if (this.#failures.size < MAX_PAGES_COUNTED || this.#failures.has(url))
      this.#failures.set(url, (this.#failures.get(url) ?? 0) + 1);
  }
}
