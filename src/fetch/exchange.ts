// One request and its reply, on undici's lowest-level interface, which is its fastest.
import type { Dispatcher as Undici } from 'undici';
import { messageOf } from '../model/errors.ts';
import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import { allHeaders, type Headers, type Reply } from '../model/reply.ts';
import { type Body, decompress } from './decompress.ts';
import type { Dispatcher } from './dispatcher.ts';
import { failureOf, timedOut } from './failures.ts';

/** How much of a body to read. */
export interface BodyPlan {
  maxBytes: number;
  /** Only the headers are needed. The body is read only if it comes at once, which keeps the connection open. */
  optional?: boolean;
}

export type BodyPlanner = (status: number, headers: Headers, firstChunk?: Buffer) => BodyPlan;

const OPTIONAL_BODY_WAIT_MS = 250;
const NO_BODY = Buffer.alloc(0);
const STOP_READING = new Error('enough was read');

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it finds
const CONTROL_CHARACTERS = /[\x00-\x08\x0a-\x1f\x7f]/g;

/** Browsers accept control characters in a header. Each becomes a space (RFC 9110, 5.5), so that none is sent back or printed. */
function replaceControlCharacters(headers: Headers): void {
  const clean = (value: string): string => value.replace(CONTROL_CHARACTERS, ' ');
  for (const name in headers) {
    const value = headers[name];
    headers[name] = typeof value === 'string' ? clean(value) : value?.map(clean);
  }
}

function withBody(reply: Reply, { bytes, truncated }: Body): Reply {
  reply.body = bytes;
  reply.truncated = truncated;
  return reply;
}

class Exchange implements Undici.DispatchHandler {
  readonly #planBody: BodyPlanner;
  readonly #resolve: (result: Reply | FailurePage) => void;
  readonly #startedMs = performance.now();
  readonly #chunks: Buffer[] = [];
  readonly #deadline: NodeJS.Timeout;
  #bodyWait: NodeJS.Timeout | undefined;
  #controller: Undici.DispatchController | undefined;
  #reply: Reply | undefined;
  #plan: BodyPlan = { maxBytes: 0 };
  #size = 0;
  #isDone = false;

  /** How much of the body has come, as it was sent. */
  get size(): number {
    return this.#size;
  }

  constructor(planBody: BodyPlanner, timeoutMs: number, resolve: (result: Reply | FailurePage) => void) {
    this.#planBody = planBody;
    this.#resolve = resolve;
    this.#deadline = setTimeout(() => this.#fail(timedOut(timeoutMs)), timeoutMs);
  }

  onRequestStart(controller: Undici.DispatchController): void {
    this.#controller = controller;
    if (this.#isDone) controller.abort(STOP_READING);
  }

  onResponseStart(_controller: unknown, status: number, headers: Headers): void {
    if (status < 200) return;
    replaceControlCharacters(headers);
    const waitedMs = performance.now() - this.#startedMs;
    this.#reply = {
      kind: 'reply',
      status,
      headers,
      body: NO_BODY,
      truncated: false,
      waitedMs,
      receivedAtMs: Date.now(),
    };
    this.#setPlan(this.#planBody(status, headers));
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.#isDone || !this.#reply) return;
    if (this.#size === 0) this.#setPlan(this.#planBody(this.#reply.status, this.#reply.headers, chunk));
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size > this.#plan.maxBytes) this.#finish(true);
  }

  onResponseEnd(): void {
    this.#finish(false);
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.#fail(failureOf(error));
  }

  #setPlan(plan: BodyPlan): void {
    this.#plan = plan;
    if (!plan.optional) return;
    if (plan.maxBytes > 0) this.#bodyWait ??= setTimeout(() => this.#finish(true), OPTIONAL_BODY_WAIT_MS);
    // No body is wanted. One that has already arrived ends the exchange first, which keeps the connection open.
    else setImmediate(() => this.#finish(true));
  }

  #fail(failure: FailurePage): void {
    if (this.#plan.optional) this.#finish(true);
    else if (this.#end(true)) this.#resolve(failure);
  }

  /** Gives false when the exchange was over already. */
  #end(shouldAbort: boolean): boolean {
    if (this.#isDone) return false;
    this.#isDone = true;
    clearTimeout(this.#deadline);
    clearTimeout(this.#bodyWait);
    if (shouldAbort) this.#controller?.abort(STOP_READING);
    return true;
  }

  #finish(truncated: boolean): void {
    if (!this.#end(truncated)) return;
    const reply = this.#reply;
    if (!reply) {
      this.#resolve({ kind: 'failure', message: 'the reply had no status', retryable: true });
      return;
    }
    const { maxBytes, optional } = this.#plan;
    const size = Math.min(this.#size, maxBytes);
    const bytes = this.#chunks[0]?.length === size ? this.#chunks[0] : Buffer.concat(this.#chunks, size);
    if (reply.headers['content-encoding'] === undefined) {
      this.#resolve(withBody(reply, { bytes, truncated }));
      return;
    }
    decompress({ bytes, truncated }, allHeaders(reply.headers, 'content-encoding').join(), maxBytes).then(
      (body) => this.#resolve(withBody(reply, body)),
      (error) => {
        const message = `the compressed body cannot be read (${messageOf(error)})`;
        this.#resolve(optional ? reply : { kind: 'failure', message, retryable: true });
      },
    );
  }
}

export interface ExchangeOptions {
  timeoutMs: number;
  stats?: RequestStats;
  /** Makes the exchange fail at once. */
  signal?: AbortSignal;
}

/** Sends one request and follows no redirect. Whatever the server does, this resolves within `timeoutMs`. */
export function exchange(
  dispatcher: Dispatcher,
  request: Undici.DispatchOptions,
  planBody: BodyPlanner,
  { timeoutMs, stats, signal }: ExchangeOptions,
): Promise<Reply | FailurePage> {
  return new Promise((resolve) => {
    if (stats) stats.requests++;
    const handler: Exchange = new Exchange(planBody, timeoutMs, (result) => {
      if (stats) stats.bytes += handler.size;
      resolve(result);
    });
    try {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => handler.onResponseError(undefined, signal.reason));
      dispatcher.dispatch(request, handler);
    } catch (error) {
      handler.onResponseError(undefined, error as Error);
    }
  });
}
