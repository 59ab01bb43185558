import { readFileSync } from 'node:fs';
import type { LookupFunction, Socket } from 'node:net';
import { createSecureContext, rootCertificates, TLSSocket } from 'node:tls';
import type { buildConnector, Dispatcher } from 'undici';
import { fileFault, usageError } from '../model/errors.ts';
import { MAX_HEADER_BYTES } from '../model/limits.ts';
import { fixConnection, type ReuseHooks } from './protocol-fixes.ts';
import { Agent, Client, loadProxyAgent, Pool } from './undici.ts';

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
  /** False keeps to HTTP/1.1. */
  allowH2?: boolean;
}

export function readCertificates(file: string): string {
  let pem: string;
  try {
    pem = readFileSync(file, 'utf8');
  } catch (error) {
    throw usageError(`Cannot read --ca ${file}: ${fileFault(error)}.`);
  }
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw usageError(`--ca ${file} holds no PEM certificate. Convert a DER file with: openssl x509 -inform der -in FILE`);
}

export interface ConnectionHooks extends ReuseHooks {
  lookup?: LookupFunction;
  /** Gets the end date of the server's certificate. */
  onCertificate?(endsAtMs: number): void;
}

function createClient(origin: URL, options: object, hooks: ConnectionHooks): Dispatcher {
  const { connect } = options as { connect: buildConnector.connector };
  let socket: Socket | null | undefined;
  const client = new Client(origin, {
    ...options,
    connect: (target, callback) =>
      connect(target, (...result) => {
        socket = result[1];
        // A resumed session shows no certificate.
        const endDate = socket instanceof TLSSocket ? socket.getPeerCertificate()?.valid_to : undefined;
        if (endDate) hooks.onCertificate?.(Date.parse(endDate));
        callback(...result);
      }),
  });
  return client.on('connect', () => socket && fixConnection(client, socket, hooks));
}

function createPool(origin: string | URL, options: object, hooks: ConnectionHooks): Dispatcher {
  const pool = new Pool(origin, {
    ...options,
    factory: (url, clientOptions) => createClient(url, clientOptions, hooks),
  });
  // The agent counts connections so as to drop an idle pool. Once it has miscounted, it drops every pool that is in use.
  queueMicrotask(() => pool.removeAllListeners('disconnect'));
  return pool;
}

export function createDispatcher(
  { timeoutMs, proxies, ca, insecure, allowH2 = true }: ConnectionSettings,
  hooks: ConnectionHooks = {},
): Dispatcher {
  // Made once: reading all the root certificates again would cost each connection 30 ms.
  const secureContext = ca === undefined ? undefined : createSecureContext({ ca: [...rootCertificates, ca] });
  const tls = { secureContext, rejectUnauthorized: !insecure };
  // Each exchange has one deadline of its own, in place of undici's separate ones.
  const options = {
    allowH2,
    maxHeaderSize: MAX_HEADER_BYTES,
    headersTimeout: 0,
    bodyTimeout: 0,
    factory: (origin: string | URL, poolOptions: object) => createPool(origin, poolOptions, hooks),
  };
  const connect = { ...tls, timeout: timeoutMs };
  if (!proxies) return new Agent({ ...options, connect: { ...connect, lookup: hooks.lookup } });
  const ProxyAgent = loadProxyAgent();
  return new ProxyAgent({
    ...options,
    ...proxies,
    connect,
    requestTls: { ...connect, allowH2 },
    proxyTls: connect,
    // Many proxies allow tunnels to port 443 only.
    proxyTunnel: false,
  });
}
