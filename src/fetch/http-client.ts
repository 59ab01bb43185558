import type { Dispatcher } from 'undici';
import type { FailurePage } from '../model/page.ts';
import { TOKEN, VERSION } from '../model/product.ts';
import type { Reply } from '../model/reply.ts';
import { pathOf } from '../url/spelling.ts';
import { AddressGuard, PRIVATE_ADDRESS_REFUSAL } from './address-guard.ts';
import { type ConnectionSettings, createDispatcher } from './dispatcher.ts';
import { type BodyPlanner, exchange } from './exchange.ts';

export interface ClientSettings extends ConnectionSettings {
  userAgent?: string;
  /** Credentials and the user's own headers, with lower-case names. They go to the site's origin only. */
  siteHeaders: Record<string, string>;
}

export const USER_AGENT = `Mozilla/5.0 (compatible; ${TOKEN}/${VERSION})`;

/** Makes single requests on behalf of one site. */
export class HttpClient {
  readonly origin: string;
  readonly #settings: ClientSettings;
  readonly #commonHeaders: Record<string, string>;
  readonly #siteHeaders: Record<string, string>;
  readonly #guard: AddressGuard;
  readonly #toSite: Dispatcher;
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
    this.#guard = new AddressGuard(origin);
    this.#toSite = createDispatcher(settings);
  }

  /** Gets `url`, which must be absolute and escaped. It follows no redirect and never rejects. */
  get(url: string, planBody: BodyPlanner, extraHeaders?: Record<string, string>): Promise<Reply | FailurePage> {
    if (!url.startsWith(`${this.origin}/`)) return this.#getElsewhere(url, planBody);
    const headers = extraHeaders ? this.#siteHeadersWith(extraHeaders) : this.#siteHeaders;
    const request = { origin: this.origin, path: url.slice(this.origin.length), method: 'GET', headers };
    return exchange(this.#toSite, request, planBody, this.#settings.timeoutMs);
  }

  /** Ends every request in flight. */
  async close(): Promise<void> {
    await Promise.all([this.#toSite.destroy(), this.#toElsewhere?.destroy()]);
  }

  #siteHeadersWith(extraHeaders: Record<string, string>): Record<string, string> {
    const headers = { ...this.#siteHeaders, ...extraHeaders };
    if (extraHeaders.cookie && this.#siteHeaders.cookie)
      headers.cookie = `${this.#siteHeaders.cookie}; ${extraHeaders.cookie}`;
    return headers;
  }

  async #getElsewhere(url: string, planBody: BodyPlanner): Promise<Reply | FailurePage> {
    const { origin, hostname } = new URL(url);
    if (!(await this.#guard.allows(hostname)))
      return { kind: 'failure', message: PRIVATE_ADDRESS_REFUSAL, retryable: false };
    this.#toElsewhere ??= createDispatcher(this.#settings, this.#guard.lookup);
    const request = { origin, path: pathOf(url), method: 'GET', headers: this.#commonHeaders };
    return exchange(this.#toElsewhere, request, planBody, this.#settings.timeoutMs);
  }
}
