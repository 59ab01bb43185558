// Notices that a whole site has stopped answering, or has banned us.
import { describeFailure, isUnchecked } from '../model/answers.ts';
import type { FailurePage, PageUrl } from '../model/page.ts';
import type { Visit } from '../model/visit.ts';

/** After this many requests in a row without an answer, for at least this many URLs, the site is checked. */
const FAILURES_BEFORE_CHECK = 10;
const URLS_BEFORE_CHECK = 3;
const EXTRA_RETRIES = 2;
/** After a 429 the check retries for longer, since many rate limits reset only once a minute. */
const EXTRA_RETRIES_AFTER_429 = 4;

export interface OutageTools {
  /** Asks for a page while the other requests are held. */
  ask(url: PageUrl, retries: number): Promise<Visit>;
  holdDuring(work: () => Promise<void>): Promise<void>;
  /** A page that is known to answer while the site is up. */
  healthCheckUrl(): PageUrl | undefined;
  retries: number;
}

export class OutageDetector {
  /** Set once the site has stopped answering. */
  outage: FailurePage | undefined;
  /** The check that is running, if any. */
  check: Promise<void> | undefined;
  readonly #tools: OutageTools;
  #lastGoodUrl: PageUrl | undefined;
  #failedUrls: PageUrl[] = [];
  /** When each URL that has not answered since first failed, and when the latest request that was answered began. */
  readonly #failedAtMs = new Map<PageUrl, number>();
  #answeredFromMs = 0;

  constructor(tools: OutageTools) {
    this.#tools = tools;
  }

  /** Takes the result of every attempt, retries included. */
  note(url: PageUrl, page: Visit['page'], startedMs: number): void {
    if (!isUnchecked(page)) {
      this.#failedAtMs.delete(url);
      this.#answeredFromMs = Math.max(this.#answeredFromMs, startedMs);
      if (page.kind === 'document' || page.kind === 'unchanged') this.#lastGoodUrl = url;
      this.#failedUrls.length = 0;
      return;
    }
    if (!this.#failedAtMs.has(url)) this.#failedAtMs.set(url, performance.now());
    if (this.check || this.outage || this.#failedUrls.push(url) < FAILURES_BEFORE_CHECK) return;
    if (new Set(this.#failedUrls).size < URLS_BEFORE_CHECK) return;
    const isRateLimited = page.kind === 'http-error' && page.status === 429;
    const { retries, holdDuring } = this.#tools;
    const extraRetries = isRateLimited ? EXTRA_RETRIES_AFTER_429 : EXTRA_RETRIES;
    this.check = holdDuring(() => this.#askKnownPages(retries === 0 ? 0 : retries + extraRetries));
    // The check rejects when the run stops. If no page awaits it by then, that would be an unhandled rejection.
    this.check.catch(() => {});
  }

  /** Whether the URL failed, and no request that began after that was answered. The site may then have been down. */
  isUnconfirmed(url: PageUrl): boolean {
    return (this.#failedAtMs.get(url) ?? 0) > this.#answeredFromMs;
  }

  /** Asks whether the site still answers, without waiting for a run of failures. */
  async checkNow(): Promise<void> {
    if (!this.outage) await this.#askKnownPages(0);
  }

  /** Requests pages that answered earlier. If one still does, the failures were those of single pages and not an outage. */
  async #askKnownPages(retries: number): Promise<void> {
    const { ask, healthCheckUrl } = this.#tools;
    let retriesLeft = retries;
    let cause: string | undefined;
    for (const url of new Set([healthCheckUrl(), this.#lastGoodUrl])) {
      if (!url) continue;
      const startedMs = performance.now();
      const { page } = await ask(url, retriesLeft);
      if (!isUnchecked(page)) this.#answeredFromMs = startedMs;
      cause = isUnchecked(page) ? describeFailure(page) : undefined;
      if (!cause) break;
      retriesLeft = 0;
    }
    if (cause) {
      const message = `not asked, as the whole site had stopped answering (${cause})`;
      this.outage = { kind: 'failure', message, retryable: false, inOutage: true };
    }
    this.#failedUrls = [];
    this.check = undefined;
  }
}
