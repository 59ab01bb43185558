import type { Dispatcher } from 'undici';
import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import { ROBOTS_TOKEN, VERSION } from '../model/product.ts';
import type { Reply } from '../model/reply.ts';
import { pathOf } from '../url/normalise.ts';
import { AddressGuard, PRIVATE_ADDRESS_REFUSAL } from './address-guard.ts';
import { type ConnectionHooks, type ConnectionSettings, createDispatcher } from './dispatcher.ts';
import { type BodyPlanner, exchange } from './exchange.ts';
import { NOT_PROCESSED } from './failures.ts';
import type { Outgoing, SiteClient } from './site-client.ts';

export interface ClientSettings extends ConnectionSettings {
  userAgent?: string;
  /** Credentials and the user's own headers, with lower-case names. They go to the site's origin only. */
  siteHeaders: Record<string, string>;
  /** The origin whose redirect led here, when the user did not name this one. Its guard then holds for this origin too. */
  ledFrom?: string;
}

/** How often a request that the server did not process is sent again, without counting as a retry. */
const MAX_RESENDS = 2;

const REFUSED: FailurePage = { kind: 'failure', message: PRIVATE_ADDRESS_REFUSAL, retryable: false };

/** A dispatcher whose requests fail once `signal` aborts. */
const abortable = (dispatcher: Dispatcher, signal: AbortSignal): Dispatcher =>
  dispatcher.compose((dispatch) => (request, handler) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => handler.onResponseError?.(undefined as never, signal.reason));
    return dispatch(request, handler);
  });

export const USER_AGENT = `Mozilla/5.0 (compatible; ${ROBOTS_TOKEN}/${VERSION})`;

/** The client for a site on the network. */
export class HttpClient implements SiteClient {
  readonly origin: string;
  readonly userAgent: string;
  readonly stats: RequestStats = { requests: 0, bytes: 0 };
  certificateEndsAtMs: number | undefined;
  readonly #settings: ClientSettings;
  readonly #commonHeaders: Record<string, string>;
  readonly #siteHeaders: Record<string, string>;
  readonly #guard: AddressGuard;
  readonly #toSite: Dispatcher;
  /** Takes over for a server that closes each HTTP/2 connection at its first request. */
  #toSiteOverHttp1: Dispatcher | undefined;
  #toElsewhere: Dispatcher | undefined;

  constructor(origin: string, settings: ClientSettings) {
    this.origin = origin;
    this.#settings = settings;
    this.#commonHeaders = {
      'user-agent': settings.userAgent ?? USER_AGENT,
      accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
      'accept-encoding': 'gzip, deflate, br',
    };
    this.#siteHeaders = { ...this.#commonHeaders, ...settings.siteHeaders };
    this.userAgent = this.#siteHeaders['user-agent'] ?? USER_AGENT;
    this.#guard = new AddressGuard(settings.ledFrom ?? origin);
    // Once a connection has been reused, an early close is chance, such as a restart, and no reason to leave HTTP/2.
    let allowsReuse = false;
    const hooks: ConnectionHooks = {
      lookup: settings.ledFrom === undefined ? undefined : this.#guard.lookup,
      onCertificate: (endsAtMs) => (this.certificateEndsAtMs = endsAtMs),
      onReuse: () => (allowsReuse = true),
      onSingleUse: () => {
        if (!allowsReuse) this.#toSiteOverHttp1 ??= createDispatcher({ ...settings, allowH2: false }, hooks);
      },
    };
    this.#toSite = createDispatcher(settings, hooks);
  }

  /** True when `url` is on the origin that gets the credentials. */
  isOwn(url: string): boolean {
    return url.startsWith(`${this.origin}/`);
  }

  get(url: string, planBody: BodyPlanner, extraHeaders?: Record<string, string>): Promise<Reply | FailurePage> {
    if (!this.isOwn(url)) return this.#getElsewhere(url, planBody);
    const headers = extraHeaders ? this.#siteHeadersWith(extraHeaders) : this.#siteHeaders;
    const request = { origin: this.origin, path: url.slice(this.origin.length), method: 'GET', headers };
    return this.#exchange(undefined, request, planBody);
  }

  /** The user's headers win over the page's own. */
  async send(outgoing: Outgoing, planBody: BodyPlanner, signal: AbortSignal): Promise<Reply | FailurePage> {
    const { url, method, body } = outgoing;
    const { origin, hostname } = new URL(url);
    const isOwn = this.isOwn(url);
    const elsewhere = isOwn ? undefined : await this.#dispatcherFor(hostname);
    if (!isOwn && !elsewhere) return REFUSED;
    const headers = { ...this.#commonHeaders, ...outgoing.headers, ...(isOwn && this.#settings.siteHeaders) };
    if (isOwn && outgoing.headers.cookie && this.#siteHeaders.cookie)
      headers.cookie = `${this.#siteHeaders.cookie}; ${outgoing.headers.cookie}`;
    const request = { origin, path: pathOf(url), method, headers, body };
    return this.#exchange(elsewhere, request, planBody, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#toSite.destroy(), this.#toSiteOverHttp1?.destroy(), this.#toElsewhere?.destroy()]);
  }

  /** Goes to the site itself, unless there is a dispatcher for `elsewhere`. */
  async #exchange(
    elsewhere: Dispatcher | undefined,
    request: Dispatcher.DispatchOptions,
    planBody: BodyPlanner,
    signal?: AbortSignal,
  ): Promise<Reply | FailurePage> {
    const stats = elsewhere ? undefined : this.stats;
    for (let resends = 0; ; resends++) {
      const chosen = elsewhere ?? this.#toSiteOverHttp1 ?? this.#toSite;
      const dispatcher = signal ? abortable(chosen, signal) : chosen;
      const result = await exchange(dispatcher, request, planBody, this.#settings.timeoutMs, stats);
      if (result !== NOT_PROCESSED || resends === MAX_RESENDS) return result;
    }
  }

  #siteHeadersWith(extraHeaders: Record<string, string>): Record<string, string> {
    // Spreading two objects is slow enough to show in the profile of a crawl.
    const headers = Object.assign({}, this.#siteHeaders, extraHeaders);
    if (extraHeaders.cookie && this.#siteHeaders.cookie)
      headers.cookie = `${this.#siteHeaders.cookie}; ${extraHeaders.cookie}`;
    return headers;
  }

  async #getElsewhere(url: string, planBody: BodyPlanner): Promise<Reply | FailurePage> {
    const { origin, hostname } = new URL(url);
    const dispatcher = await this.#dispatcherFor(hostname);
    if (!dispatcher) return REFUSED;
    const request = { origin, path: pathOf(url), method: 'GET', headers: this.#commonHeaders };
    return this.#exchange(dispatcher, request, planBody);
  }

  /** The dispatcher for another host, or undefined when the site may not lead there. */
  async #dispatcherFor(hostname: string): Promise<Dispatcher | undefined> {
    if (!(await this.#guard.allows(hostname))) return undefined;
    this.#toElsewhere ??= createDispatcher(this.#settings, { lookup: this.#guard.lookup });
    return this.#toElsewhere;
  }
}
