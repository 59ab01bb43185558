// The connections to Redis that coordinators and workers both need.
import { randomUUID } from 'node:crypto';
import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Redis } from 'ioredis';
import { allowSlowConnections, CHAIN_ADVICE, INCOMPLETE_CHAIN, trustedWith } from '../fetch/network.ts';
import { codeOf, failure, messageOf } from '../model/errors.ts';
import { loadOptional } from '../model/optional.ts';
import { channelOf, PREFIX } from './protocol.ts';

const CONNECT_TIMEOUT_MS = 10_000;
const MAX_RECONNECT_DELAY_MS = 1000;

export const loadQueuePackages = (): Promise<
  [Pick<typeof import('bullmq'), 'Queue' | 'Worker'>, { Redis: typeof Redis }]
> => loadOptional(() => Promise.all([import('bullmq'), import('ioredis')]), 'bullmq ioredis', '--queue');

/** Skipping the version check also stops BullMQ's warning about eviction. Eviction is harmless, since a lost job is sent again. */
export const BULLMQ_OPTIONS = { prefix: PREFIX, skipVersionCheck: true };

export interface QueueAddress {
  url: string;
  /** PEM certificates to trust besides Node's own. */
  ca?: string;
}

export interface RedisConnection {
  /** Where others send their messages for this end. */
  id: string;
  /** The server without its login, for messages. */
  name: string;
  commands: Redis;
  subscriber: Redis;
  /** Gives whether anyone was listening. While Redis is down, it waits. */
  send(to: string, message: object): Promise<boolean>;
  onMessage<Message>(handle: (message: Message) => void): void;
  close(): void;
}

export const ignore = (): void => {};

/** Waits for `work`, but gives up after `limitMs`: a command never settles while Redis is down. */
export async function waitAtMost(limitMs: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(ignore), new Promise((resolve) => (timer = setTimeout(resolve, limitMs)))]);
  clearTimeout(timer);
}

/**
 * Describes a Redis or network error. It does not keep `error` as its cause, since that may contain the
 * login command.
 */
export function queueError(name: string, error: unknown): Error {
  const message = messageOf(error);
  if (/WRONGPASS|NOAUTH|\bAUTH\b/.test(message)) {
    return failure(`The queue at ${name} refused the login. Check the password, as in redis://:PASSWORD@host:6379.`);
  }
  if (INCOMPLETE_CHAIN.test(codeOf(error)))
    return failure(`The queue at ${name} has an incomplete certificate chain. ${CHAIN_ADVICE}`);
  if (/SELF_SIGNED|^UNABLE_TO_(?:VERIFY|GET_ISSUER)/.test(codeOf(error))) {
    return failure(
      `The queue at ${name} has a certificate from an unknown authority. Pass that authority's certificate with --ca FILE.`,
    );
  }
  const cause = codeOf(error) === 'ECONNREFUSED' ? 'connection refused' : message.replace(/\.$/, '') || codeOf(error);
  return failure(`Cannot use the queue at ${name}: ${cause}. Check --queue, and the Redis or Valkey server there.`);
}

/** Settles as `work` does, unless a client meets an error, time runs out or `signal` aborts. */
async function untilConnected(clients: Redis[], work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const { promise, reject } = deferred<never>();
  const timer = setTimeout(reject, CONNECT_TIMEOUT_MS, new Error('no answer'));
  signal.addEventListener('abort', reject);
  for (const client of clients) client.once('error', reject);
  try {
    await Promise.race([promise, work]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', reject);
  }
}

export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve(value: Value): void;
  reject(reason: unknown): void;
}

/** Node 20 lacks `Promise.withResolvers`. */
export function deferred<Value>(): Deferred<Value> {
  let settlers: Omit<Deferred<Value>, 'promise'> = { resolve: ignore, reject: ignore };
  const promise = new Promise<Value>((resolve, reject) => {
    settlers = { resolve, reject };
  });
  return { promise, ...settlers };
}

function parseMessage(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** ioredis sends no server name by itself, and a host that serves many databases needs it. */
function tlsOptionsFor(hostname: string, ca: string | undefined): ConnectionOptions {
  const isAddress = hostname.startsWith('[') || isIP(hostname) !== 0;
  return { servername: isAddress ? undefined : hostname, ca: trustedWith(ca) };
}

/** Fails if Redis cannot be used now. From then on it reconnects for as long as it takes. */
export async function connectToRedis({ url, ca }: QueueAddress, signal: AbortSignal): Promise<RedisConnection> {
  const [, { Redis }] = await loadQueuePackages();
  signal.throwIfAborted();
  const { protocol, host, hostname } = new URL(url);
  allowSlowConnections();
  const id = randomUUID();
  const name = `${protocol}//${host}`;
  const connect = (): Redis => {
    const client = new Redis(url, {
      tls: protocol === 'rediss:' ? tlsOptionsFor(hostname, ca) : undefined,
      maxRetriesPerRequest: null,
      retryStrategy: (attempt) => Math.min(attempt * 100, MAX_RECONNECT_DELAY_MS),
      disconnectTimeout: 100,
    });
    // ioredis listens for a socket's first error only, and a TLS socket that is closing can raise another.
    // The socket exists just after this event, and before any of its errors.
    client.on('connecting', () => setImmediate(() => client.stream?.on('error', ignore)));
    return client.on('error', ignore);
  };
  const commands = connect();
  const subscriber = connect();
  const close = (): void => {
    commands.disconnect();
    subscriber.disconnect();
  };
  try {
    const handshake = Promise.all([commands.ping(), subscriber.subscribe(channelOf(id))]);
    await untilConnected([commands, subscriber], handshake, signal);
  } catch (error) {
    close();
    signal.throwIfAborted();
    throw queueError(name, error);
  }
  return {
    id,
    name,
    commands,
    subscriber,
    close,
    send: async (to, message) => (await commands.publish(channelOf(to), JSON.stringify(message)).catch(() => 0)) > 0,
    onMessage<Message>(handle: (message: Message) => void) {
      subscriber.on('message', (_, text) => {
        const message = parseMessage(text);
        if (message) handle(message as Message);
      });
    },
  };
}
