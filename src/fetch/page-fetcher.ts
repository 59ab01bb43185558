import { isUnchecked } from '../model/answers.ts';
import type { FailurePage, PageUrl } from '../model/page.ts';
import type { Task, Visit, Visitor } from '../model/visit.ts';
import { CookieGate } from './cookie-gate.ts';
import { OutageDetector } from './outage.ts';
import type { Requester, RetryOptions } from './retries.ts';

export interface FetchedPage extends Visit {
  /** Redirects to ask again, now that a cookie lets us through. */
  refetch?: PageUrl[];
}

export interface FetchOptions extends RetryOptions {
  /** For a request that the run can do without: how long to wait for it, if that is less than `--timeout`. */
  waitAtMostMs?: number;
}

/** The result after `waitAtMostMs`. It lacks `timedOut`, because that would make the throttle slow down. */
const NOT_WAITED_FOR: FailurePage = { kind: 'failure', message: 'no prompt reply', retryable: false };

export function withinTime<Result>(
  visit: Promise<Result>,
  limitMs: number | undefined,
): Promise<Result | { page: FailurePage }> {
  if (limitMs === undefined) return visit;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, limitMs, { page: NOT_WAITED_FOR });
    visit.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Fetches pages at the site's pace, with retries and with any cookie that the site requires. */
export class PageFetcher {
  readonly #visit: Visitor;
  readonly #request: Requester;
  readonly #gate = new CookieGate();
  readonly #detector: OutageDetector;
  /** A page that is known to answer while the site is up. */
  healthCheckUrl: PageUrl | undefined;

  constructor(visit: Visitor, request: Requester, retries: number) {
    this.#visit = visit;
    this.#request = request;
    this.#detector = new OutageDetector({
      ask: (url, times) => request(() => visit({ url }, this.#gate.header), { retries: times, priority: 'now' }),
      holdDuring: request.holdDuring,
      healthCheckUrl: () => this.healthCheckUrl,
      retries,
    });
  }

  /** Set once the site has stopped answering. No more requests are made then. */
  get outage(): FailurePage | undefined {
    return this.#detector.outage;
  }

  /** Whether the URL failed, and nothing has answered since. */
  isUnconfirmed(url: PageUrl): boolean {
    return this.#detector.isUnconfirmed(url);
  }

  /** Asks for a page that answered before. If that fails too, `outage` is set. */
  checkSite(): Promise<void> {
    return this.#detector.checkNow();
  }

  async fetch(task: Task, options?: FetchOptions): Promise<FetchedPage> {
    let sent = '';
    let latest: Visit | undefined;
    const attempt = async (each: Task, cookies: string[], freeSlot: () => void): Promise<Visit> => {
      if (this.outage) return latest && isUnchecked(latest.page) ? latest : { page: this.outage };
      sent = cookies.length === 0 ? this.#gate.header : this.#gate.headerWith(cookies);
      const startedMs = performance.now();
      latest = await withinTime(this.#visit(each, sent, freeSlot), options?.waitAtMostMs);
      this.#detector.note(each.url, latest.page, startedMs);
      return latest;
    };
    const requestOptions = { ...options, isCancelled: () => this.outage !== undefined };
    const send = (each: Task, cookies: string[] = []): Promise<Visit> =>
      this.#request((freeSlot) => attempt(each, cookies, freeSlot), requestOptions);

    if (this.outage) return { page: this.outage };
    const unconditional = { ...task, validators: undefined };
    let visit = await send(task);
    if (visit.page.kind === 'unchanged' && visit.page.headersChanged) visit = await send(unconditional);
    if (visit.needsAnotherTurn) visit = await send({ ...unconditional, render: 'yes' });

    const isRefused = visit.page.kind === 'http-error' && (visit.page.status === 401 || visit.page.status === 403);
    const offered = isRefused ? this.#gate.offeredFor(task.url) : [];
    if (offered.length > 0) {
      visit = await send(unconditional, offered);
      if (visit.needsAnotherTurn) visit = await send({ ...unconditional, render: 'yes' }, offered);
      if (!isUnchecked(visit.page)) this.#gate.keep(offered);
    }

    // Wait for any outage check, so that the crawl cannot end before it is known whether the site is down.
    if (this.#detector.check) await this.#detector.check;

    const { page, cookies = [] } = visit;
    if (page.kind !== 'redirect' || !page.target) return visit;
    return { ...visit, refetch: this.#gate.noteRedirect(task.url, page.target, cookies, sent) };
  }
}
