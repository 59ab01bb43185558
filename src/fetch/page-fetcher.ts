import {
  describeFault,
  type FailurePage,
  isUnchecked,
  type PageUrl,
  type Task,
  type Visit,
  type Visitor,
} from '../model/page.ts';
import { CookieGate } from './cookie-gate.ts';
import type { Requester, RetryOptions } from './retries.ts';

/** After this many pages in a row without an answer, we check whether the whole site is down. */
const FAILURES_BEFORE_CHECK = 30;
const EXTRA_RETRIES_FOR_CHECK = 2;

export interface FetchedPage extends Visit {
  /** Redirects to ask again, now that a cookie lets us through. */
  refetch?: PageUrl[];
}

/** Fetches pages at the site's pace, with retries and with any cookie that the site requires. */
export class PageFetcher {
  /** Set once the site has stopped answering. No more requests are made then. */
  outage: FailurePage | undefined;
  /** A page that is known to answer while the site is up. */
  healthCheckUrl: PageUrl | undefined;
  readonly #visit: Visitor;
  readonly #request: Requester;
  readonly #retries: number;
  readonly #gate = new CookieGate();
  #failuresInARow = 0;
  #outageCheck: Promise<void> | undefined;

  constructor(visit: Visitor, request: Requester, retries: number) {
    this.#visit = visit;
    this.#request = request;
    this.#retries = retries;
  }

  async fetch(task: Task, options?: RetryOptions): Promise<FetchedPage> {
    let sent = '';
    const send = (each: Task, cookies: string[] = []): Promise<Visit> =>
      this.#request((freeSlot) => {
        sent = cookies.length === 0 ? this.#gate.header : this.#gate.headerWith(cookies);
        return this.outage ? Promise.resolve({ page: this.outage }) : this.#visit(each, sent, freeSlot);
      }, options);

    if (this.outage) return { page: this.outage };
    let visit = await send(task);
    if (visit.page.kind === 'unchanged' && visit.page.headersChanged) visit = await send({ url: task.url });

    const isRefused = visit.page.kind === 'http-error' && (visit.page.status === 401 || visit.page.status === 403);
    const offered = isRefused ? this.#gate.offeredFor(task.url) : [];
    if (offered.length > 0) {
      visit = await send({ url: task.url }, offered);
      if (!isUnchecked(visit.page)) this.#gate.keep(offered);
    }

    this.#failuresInARow = isUnchecked(visit.page) ? this.#failuresInARow + 1 : 0;
    if (this.#failuresInARow >= FAILURES_BEFORE_CHECK && !this.outage) this.#outageCheck ??= this.#checkForOutage();
    // Waiting here pauses the whole crawl, so that few pages fail during a short outage.
    if (this.#outageCheck) await this.#outageCheck;

    const { page, cookies = [] } = visit;
    if (page.kind !== 'redirect' || !page.target) return visit;
    return { ...visit, refetch: this.#gate.noteRedirect(task.url, page.target, cookies, sent) };
  }

  async #checkForOutage(): Promise<void> {
    const url = this.healthCheckUrl;
    const retries = this.#retries === 0 ? 0 : this.#retries + EXTRA_RETRIES_FOR_CHECK;
    const visit = await (url &&
      this.#request(() => this.#visit({ url }, this.#gate.header), { retries, isUrgent: true }));
    if (visit && isUnchecked(visit.page)) {
      const message = `not asked, as the whole site had stopped answering (${describeFault(visit.page)})`;
      this.outage = { kind: 'failure', message, retryable: false };
    }
    this.#failuresInARow = 0;
    this.#outageCheck = undefined;
  }
}
