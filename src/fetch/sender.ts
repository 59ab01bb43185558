import type { Dispatcher as Undici } from 'undici';
import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import type { Reply } from '../model/reply.ts';
import { type ConnectionSettings, createDispatcher, type Dispatcher, type DispatcherOptions } from './dispatcher.ts';
import { type BodyPlanner, exchange } from './exchange.ts';
import { isMalformed } from './failures.ts';

/** Sends requests with undici, and turns to the lenient client for an origin whose replies only that one can read. */
export class Sender {
  readonly #settings: ConnectionSettings;
  readonly #options: DispatcherOptions;
  readonly #stats: RequestStats | undefined;
  readonly #strict: Dispatcher;
  #lenient: Dispatcher | undefined;
  readonly #lenientOrigins = new Set<string>();
  #isClosed = false;

  constructor(settings: ConnectionSettings, options: DispatcherOptions, stats?: RequestStats) {
    this.#settings = settings;
    this.#options = options;
    this.#stats = stats;
    this.#strict = createDispatcher(settings, options);
  }

  async send(
    request: Undici.DispatchOptions,
    planBody: BodyPlanner,
    signal?: AbortSignal,
  ): Promise<Reply | FailurePage> {
    const origin = String(request.origin);
    const options = { timeoutMs: this.#settings.timeoutMs, stats: this.#stats, signal };
    if (!this.#lenient || !this.#lenientOrigins.has(origin)) {
      const result = await exchange(this.#strict, request, planBody, options);
      // The server has acted on the request, so only a GET is safe to repeat.
      if (!isMalformed(result) || request.method !== 'GET' || this.#isClosed) return result;
    }
    this.#lenient ??= createDispatcher(this.#settings, { ...this.#options, isLenient: true });
    const result = await exchange(this.#lenient, request, planBody, options);
    if (result.kind === 'reply') this.#lenientOrigins.add(origin);
    return result;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#strict.destroy(), this.#lenient?.destroy()]);
  }
}
