import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { GOOGLEBOT_BYTES, MIB } from '../../model/limits.ts';
import type { FailurePage } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { timedOut } from '../failures.ts';
import type { Outgoing, SiteClient } from '../site-client.ts';
import { PollDetector } from './polling.ts';
import type { RequestRules } from './request-rules.ts';
import type { ScriptCache } from './script-cache.ts';

export interface PageRequest extends Outgoing {
  isScript: boolean;
  isStyle?: boolean;
}

/** A request that may well succeed another time. */
export interface FailedRequest {
  url: string;
  result: Reply | FailurePage;
}

/** What the pages of one site share. */
export interface SiteAccess {
  client: SiteClient;
  scripts: ScriptCache;
  isAllowed(url: string): boolean;
  refusalOf: RequestRules;
  waitForPermit(): Promise<void>;
}

const WHOLE_BODY = { maxBytes: 32 * MIB };
const REQUESTS_ELSEWHERE = 6;
const MAX_NOTED = 100;
/** The client writes these itself. */
const CLIENT_HEADER = /^(?:host|connection|content-length|accept-encoding|user-agent|sec-ch-.*)$/;

const isTransient = (result: Reply | FailurePage): boolean =>
  result.kind === 'failure' ? result.retryable : result.status >= 500 || result.status === 429 || result.status === 408;

/** Makes the requests of one rendered page, under the same rules and rate limit as the crawl. */
export class PageRequests {
  events = 0;
  /** The first transient error. */
  failedRequest: FailedRequest | undefined;
  /** The first 403, which may be a firewall's or an ordinary answer to a visitor who is not logged in. */
  refusedRequest: FailedRequest | undefined;
  /** The first request that was not sent, though the page may need it. */
  withheld: { url: string; evidence: string } | undefined;
  /** Why the throttle refused a permit, which means that the run is over. */
  aborted: { reason: unknown } | undefined;
  /** What the page's scripts asked for that is safe to request, whatever robots.txt says of it. */
  readonly asked = new Set<string>();
  readonly largeScripts: { url: string; bytes: number }[] = [];
  readonly #site: SiteAccess;
  readonly #cookie: string | undefined;
  /** A visit occupies one of the site's slots, so it makes one request at a time. */
  readonly #toSite = new PQueue({ concurrency: 1 });
  readonly #toElsewhere = new PQueue({ concurrency: REQUESTS_ELSEWHERE });
  readonly #polls = new PollDetector();
  readonly #awaited = new Set<PageRequest>();
  readonly #ending = new AbortController();
  #throttledMs = 0;
  #throttledSinceMs: number | undefined;

  /** `cookie` is the one that the site requires of the crawl, if any. */
  constructor(site: SiteAccess, cookie?: string) {
    this.#site = site;
    this.#cookie = cookie;
    setMaxListeners(0, this.#ending.signal);
  }

  get awaited(): number {
    return this.#awaited.size;
  }

  /** The time spent waiting for the throttle. It does not count towards the page's time-out. */
  get throttledMs(): number {
    return this.#throttledMs + (this.#throttledSinceMs === undefined ? 0 : performance.now() - this.#throttledSinceMs);
  }

  /** Reports a request that the page is still waiting for as having timed out. */
  unanswered(timeoutMs: number): FailedRequest | undefined {
    const [request] = this.#awaited;
    return request && { url: request.url, result: timedOut(timeoutMs) };
  }

  /** Gives undefined for a request that is forbidden or failed. */
  async make(request: PageRequest): Promise<Reply | undefined> {
    const { url, method, body } = request;
    const refusal = this.#site.refusalOf(request);
    const isToSite = this.#site.client.isOwn(url);
    if (!refusal && isToSite && !request.isStyle && this.asked.size < MAX_NOTED) this.asked.add(url);
    if (!this.#site.isAllowed(url)) return undefined;
    if (refusal?.mayBeNeeded) this.withheld ??= { url, evidence: refusal.evidence };
    if (refusal) return undefined;
    const kind = this.#polls.classify(url, `${method} ${body?.toString('latin1')}`, performance.now());
    // A poll is left open. A refusal could make the app swap its content for an error.
    if (kind === 'poll') return new Promise(() => {});
    if (kind === 'new') this.#awaited.add(request);
    this.events++;
    try {
      const queue = isToSite ? this.#toSite : this.#toElsewhere;
      const reply = this.#cached(request) ?? (await queue.add(() => this.#send(request, isToSite)));
      const bytes = reply?.body.length ?? 0;
      if (request.isScript && bytes > GOOGLEBOT_BYTES) this.largeScripts.push({ url, bytes });
      return reply;
    } finally {
      this.events++;
      this.#awaited.delete(request);
      this.#polls.noteAnswer(url);
    }
  }

  /** Drops the requests that wait, and breaks off those in flight. */
  end(): void {
    this.#ending.abort();
  }

  #cached({ url, isScript, isStyle }: PageRequest): Reply | undefined {
    return isScript || isStyle ? this.#site.scripts.get(url) : undefined;
  }

  async #send(request: PageRequest, isToSite: boolean): Promise<Reply | undefined> {
    const { signal } = this.#ending;
    if (isToSite && !signal.aborted && !this.#cached(request)) await this.#waitForPermit();
    // Another page may have fetched the script meanwhile.
    const cached = this.#cached(request);
    if (cached || signal.aborted) return cached;
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => !CLIENT_HEADER.test(name)));
    if (isToSite && this.#cookie) headers.cookie = [this.#cookie, headers.cookie].filter(Boolean).join('; ');
    const result = await this.#site.client.send({ ...request, headers }, () => WHOLE_BODY, signal);
    if (isTransient(result)) this.failedRequest ??= { url: request.url, result };
    else if (result.kind === 'reply' && result.status === 403) this.refusedRequest ??= { url: request.url, result };
    if (result.kind === 'failure' || result.truncated) return undefined;
    if (request.isScript || request.isStyle) this.#site.scripts.offer(request.url, result);
    return result;
  }

  async #waitForPermit(): Promise<void> {
    this.#throttledSinceMs = performance.now();
    try {
      await this.#site.waitForPermit();
    } catch (reason) {
      this.aborted = { reason };
      this.end();
    }
    this.#throttledMs = this.throttledMs;
    this.#throttledSinceMs = undefined;
  }
}
