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

  constructor(tools: OutageTools) {
    this.#tools = tools;
  }

  /** Takes the result of every attempt, retries included. */
  note(url: PageUrl, page: Visit['page']): void {
    if (!isUnchecked(page)) {
      if (page.kind === 'document' || page.kind === 'unchanged') this.#lastGoodUrl = url;
      this.#failedUrls.length = 0;
      return;
    }
    if (this.check || this.outage || this.#failedUrls.push(url) < FAILURES_BEFORE_CHECK) return;
    if (new Set(this.#failedUrls).size < URLS_BEFORE_CHECK) return;
    const isRateLimited = page.kind === 'http-error' && page.status === 429;
    this.check = this.#tools.holdDuring(() => this.#askKnownPages(isRateLimited));
    // The check rejects when the run stops. If no page awaits it by then, that would be an unhandled rejection.
    this.check.catch(() => {});
  }

  /** Requests pages that answered earlier. If one still does, the failures were those of single pages and not an outage. */
  async #askKnownPages(isRateLimited: boolean): Promise<void> {
    const { ask, healthCheckUrl, retries } = this.#tools;
    const extraRetries = isRateLimited ? EXTRA_RETRIES_AFTER_429 : EXTRA_RETRIES;
    let retriesLeft = retries === 0 ? 0 : retries + extraRetries;
    let cause: string | undefined;
    for (const url of new Set([healthCheckUrl(), this.#lastGoodUrl])) {
      if (!url) continue;
      const { page } = await ask(url, retriesLeft);
      cause = isUnchecked(page) ? describeFailure(page) : undefined;
      if (!cause) break;
      retriesLeft = 0;
    }
    if (cause) {
      const message = `not asked, as the whole site had stopped answering (${cause})`;
      this.outage = { kind: 'failure', message, retryable: false };
    }
    this.#failedUrls = [];
    this.check = undefined;
  }
}
