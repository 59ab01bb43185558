// Connections to servers, direct or through a proxy. They speak HTTP/1.1; docs/performance.md compares it with HTTP/2.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { LookupFunction, Socket } from 'node:net';
import { createSecureContext, TLSSocket } from 'node:tls';
import type * as Undici from 'undici';
import { describeFileError, usageError } from '../model/errors.ts';
import { MAX_HEADER_BYTES } from '../model/limits.ts';
import { lenientDispatch } from './lenient-dispatch.ts';
import { allowSlowConnections, trustedWith } from './network.ts';

export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

export interface ConnectionSettings {
  timeoutMs: number;
  proxies?: Proxies;
  /** PEM certificates to trust besides Node's own. */
  ca?: string;
  insecure?: boolean;
}

export interface DispatcherOptions {
  lookup?: LookupFunction;
  /** Gets the end date of the server's certificate. */
  onCertificate?(endsAtMs: number): void;
  /** Accepts the malformed replies that browsers accept, at some cost in speed. */
  isLenient?: boolean;
}

export interface Dispatcher {
  dispatch: Undici.Dispatcher['dispatch'];
  /** Fails the requests in flight, and closes every connection. */
  destroy(): Promise<void>;
}

type Connector = Undici.buildConnector.connector;

/** Each exchange has one deadline of its own, in place of undici's separate ones. */
const POOL_OPTIONS: Undici.Pool.Options = { maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 };

/** undici takes about 50 ms to load, which a run over a folder or a list need not pay. */
const loadUndici = (): typeof Undici => createRequire(import.meta.url)('undici');

export function readCertificates(file: string): string {
  let pem: string;
  try {
    pem = readFileSync(file, 'utf8');
  } catch (error) {
    throw usageError(`Cannot read --ca ${file}: ${describeFileError(error)}.`);
  }
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw usageError(`--ca ${file} holds no PEM certificate. Convert a DER file with: openssl x509 -inform der -in FILE`);
}

/**
 * Keeps one pool for each origin. undici's `Agent` drops a pool whenever its count of connections reaches zero, and a
 * wrong count stops it from reusing any (nodejs/undici issue 5022).
 */
function poolPerOrigin(createPool: (origin: string) => Undici.Pool): Dispatcher {
  const pools = new Map<string, Undici.Pool>();
  return {
    dispatch(request, handler) {
      const origin = String(request.origin);
      const pool = pools.get(origin) ?? createPool(origin);
      pools.set(origin, pool);
      return pool.dispatch(request, handler);
    },
    async destroy() {
      await Promise.all([...pools.values()].map((pool) => pool.destroy()));
    },
  };
}

export function createDispatcher(
  { timeoutMs, proxies, ca, insecure }: ConnectionSettings,
  { lookup, onCertificate, isLenient }: DispatcherOptions = {},
): Dispatcher {
  const { Client, EnvHttpProxyAgent, Pool } = loadUndici();
  allowSlowConnections();
  // undici does not know of the lenient client's sockets, nor of those in a pool that its proxy agent has dropped.
  const sockets = new Set<Socket>();
  let isDestroyed = false;

  function watch(socket: Socket): void {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    if (isDestroyed) setImmediate(() => socket.destroy());
    // A resumed session shows no certificate.
    const endDate = socket instanceof TLSSocket ? socket.getPeerCertificate()?.valid_to : undefined;
    if (endDate) onCertificate?.(Date.parse(endDate));
  }

  function createClient(origin: URL, options: object): Undici.Dispatcher {
    // A pool hands its clients the function that opens a socket, with any tunnel and TLS.
    const openSocket = (options as { connect: Connector }).connect;
    const connect: Connector = (target, callback) =>
      openSocket(target, (...result) => {
        if (result[1]) watch(result[1]);
        callback(...result);
      });
    const client = new Client(origin, { ...options, connect });
    return isLenient ? client.compose(() => lenientDispatch(origin, connect)) : client;
  }

  const createPool = (origin: string | URL, options: object): Undici.Pool =>
    new Pool(origin, { ...options, ...POOL_OPTIONS, factory: createClient });

  // Made once: reading all the root certificates again would cost each connection 30 ms.
  const secureContext = ca === undefined ? undefined : createSecureContext({ ca: trustedWith(ca) });
  const connect = { secureContext, rejectUnauthorized: !insecure, timeout: timeoutMs };
  const router: Dispatcher = proxies
    ? new EnvHttpProxyAgent({
        ...proxies,
        factory: createPool,
        connect,
        requestTls: connect,
        proxyTls: connect,
        // Many proxies allow tunnels to port 443 only.
        proxyTunnel: false,
      })
    : poolPerOrigin((origin) => createPool(origin, { connect: { ...connect, lookup } }));

  return {
    dispatch(request, handler) {
      if (isDestroyed) throw new Error('the client was closed');
      return router.dispatch(request, handler);
    },
    async destroy() {
      isDestroyed = true;
      await router.destroy();
      for (const socket of sockets) socket.destroy();
    },
  };
}
