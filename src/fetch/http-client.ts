import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import { ROBOTS_TOKEN, VERSION } from '../model/product.ts';
import type { Reply } from '../model/reply.ts';
import { pathOf } from '../url/normalise.ts';
import { AddressGuard, PRIVATE_ADDRESS_REFUSAL } from './address-guard.ts';
import type { ConnectionSettings } from './dispatcher.ts';
import type { BodyPlanner } from './exchange.ts';
import { Sender } from './sender.ts';
import type { Outgoing, SiteClient } from './site-client.ts';

export interface ClientSettings extends ConnectionSettings {
  userAgent?: string;
  /** Credentials and the user's own headers, with lower-case names. They go to the site's origin only. */
  siteHeaders: Record<string, string>;
  /** The origin that redirected here, if the user did not name this one. If that is public, this may not be a private address. */
  ledFrom?: string;
}

const REFUSED: FailurePage = { kind: 'failure', message: PRIVATE_ADDRESS_REFUSAL, retryable: false };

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
  readonly #toSite: Sender;
  #toElsewhere: Sender | undefined;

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
    const lookup = settings.ledFrom === undefined ? undefined : this.#guard.lookup;
    const onCertificate = (endsAtMs: number): void => {
      this.certificateEndsAtMs = endsAtMs;
    };
    this.#toSite = new Sender(settings, { lookup, onCertificate }, this.stats);
  }

  /** True when `url` is on the origin that gets the credentials. */
  isOwn(url: string): boolean {
    return url.startsWith(`${this.origin}/`);
  }

  get(url: string, planBody: BodyPlanner, extraHeaders?: Record<string, string>): Promise<Reply | FailurePage> {
    if (!this.isOwn(url)) return this.#getElsewhere(url, planBody);
    const headers = extraHeaders ? this.#siteHeadersWith(extraHeaders) : this.#siteHeaders;
    const request = { origin: this.origin, path: url.slice(this.origin.length), method: 'GET', headers };
    return this.#toSite.send(request, planBody);
  }

  /** The user's headers win over the page's own. */
  async send(outgoing: Outgoing, planBody: BodyPlanner, signal: AbortSignal): Promise<Reply | FailurePage> {
    const { url, method, body } = outgoing;
    const { origin, hostname } = new URL(url);
    const isOwn = this.isOwn(url);
    const sender = isOwn ? this.#toSite : await this.#senderFor(hostname);
    if (!sender) return REFUSED;
    const headers = { ...this.#commonHeaders, ...outgoing.headers, ...(isOwn && this.#settings.siteHeaders) };
    if (isOwn && outgoing.headers.cookie && this.#siteHeaders.cookie)
      headers.cookie = `${this.#siteHeaders.cookie}; ${outgoing.headers.cookie}`;
    const request = { origin, path: pathOf(url), method, headers, body };
    return sender.send(request, planBody, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#toSite.close(), this.#toElsewhere?.close()]);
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
    const sender = await this.#senderFor(hostname);
    if (!sender) return REFUSED;
    // The headers are copied because undici's proxy agent writes `host` into them.
    const request = { origin, path: pathOf(url), method: 'GET', headers: { ...this.#commonHeaders } };
    return sender.send(request, planBody);
  }

  /** The sender for another host, or undefined when the site may not lead there. */
  async #senderFor(hostname: string): Promise<Sender | undefined> {
    if (!(await this.#guard.allows(hostname))) return undefined;
    this.#toElsewhere ??= new Sender(this.#settings, { lookup: this.#guard.lookup });
    return this.#toElsewhere;
  }
}
