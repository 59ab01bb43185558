// undici's dispatchers, each from its own file: the whole package takes three times as long to load.
// These paths and symbols are private, so package.json pins undici to one version. Check them when you raise it.
import type { ClientHttp2Session } from 'node:http2';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type * as undici from 'undici';

const require = createRequire(import.meta.url);

export const Agent: typeof undici.Agent = require('undici/lib/dispatcher/agent.js');
export const Client: typeof undici.Client = require('undici/lib/dispatcher/client.js');
export const Pool: typeof undici.Pool = require('undici/lib/dispatcher/pool.js');

export const loadProxyAgent = (): typeof undici.EnvHttpProxyAgent => require('undici').EnvHttpProxyAgent;

const symbols: Record<
  'kError' | 'kParser' | 'kHTTP2Session' | 'kHTTPContext',
  symbol
> = require('undici/lib/core/symbols.js');

export interface Http1Parser {
  ptr: number;
  llhttp: Record<string, (parser: number, isOn: number) => void>;
}

/** What a client asks of its connection before it sends a request. */
interface HttpContext {
  busy(): boolean;
}

export const parserOf = (socket: Socket): Http1Parser | undefined => Reflect.get(socket, symbols.kParser);

export const sessionOf = (socket: Socket): ClientHttp2Session | undefined => Reflect.get(socket, symbols.kHTTP2Session);

export const setErrorOf = (session: ClientHttp2Session, error: Error): boolean =>
  Reflect.set(session, symbols.kError, error);

export const contextOf = (client: undici.Client): HttpContext => Reflect.get(client, symbols.kHTTPContext);
