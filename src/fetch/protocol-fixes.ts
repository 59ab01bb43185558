// Makes undici's connections behave as a browser's do, where it has no option for that.
import type { ClientHttp2Session, ClientHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import type { Client } from 'undici';
import { contextOf, type Http1Parser, parserOf, sessionOf, setErrorOf } from './undici.ts';

const MAX_STREAMS = 100;
const FIRST_STREAM_ID = 1;
const NO_ERROR = 0;
/** Control characters in a header's value, lines that end in a bare LF, and spaces after a chunk's size. */
const TOLERATED = ['headers', 'optional_cr_before_lf', 'spaces_after_chunk_size'];

/** What shows whether a server lets an HTTP/2 connection be used more than once. */
export interface ReuseHooks {
  /** The server has closed a connection at its first request. */
  onSingleUse?(): void;
  /** The server has answered a later request on a connection. */
  onReuse?(): void;
}

function beLenient({ llhttp, ptr }: Http1Parser): void {
  for (const name of TOLERATED) llhttp[`llhttp_set_lenient_${name}`]?.(ptr, 1);
}

/** Node ends a cancelled stream as it ends a whole one. This reports it before undici sees the end. */
function failWhenCancelled(stream: ClientHttp2Stream): ClientHttp2Stream {
  return stream.once('end', () => {
    if (!stream.rstCode) return;
    const error = Object.assign(new Error('the stream was cancelled'), { code: 'ERR_HTTP2_STREAM_CANCEL' });
    stream.emit('error', error);
  });
}

/**
 * A request cannot be sent once a GOAWAY has come. undici then resets a stream that the server never saw, and for that
 * protocol error the server drops every open stream. Left alone, Node reports the one request as refused.
 */
function refuseWhenUnsent(stream: ClientHttp2Stream): ClientHttp2Stream {
  // undici adds its listener after the stream is made.
  queueMicrotask(() => stream.removeAllListeners('frameError'));
  return stream;
}

/**
 * On a GOAWAY undici drops the connection, with the replies that the server has promised to finish (RFC 9113, 6.8).
 * Left alone, Node closes it after those. Further requests wait for a new one.
 */
function finishOnGoaway(session: ClientHttp2Session, client: Client, { onSingleUse }: ReuseHooks): void {
  const context = contextOf(client);
  session.removeAllListeners('goaway');
  session.on('goaway', (code, lastStreamId) => {
    context.busy = () => true;
    if (code === NO_ERROR && lastStreamId <= FIRST_STREAM_ID && client.stats.running > 0) onSingleUse?.();
  });
}

/** undici fails every stream as soon as the socket ends, even one whose whole reply came just before the end. */
function readBeforeEnd(socket: Socket): void {
  const onEnd = socket.listeners('end').find(({ name }) => name === 'onHttp2SocketEnd') as (() => void) | undefined;
  if (onEnd) socket.off('end', onEnd).on('end', () => setImmediate(onEnd.bind(socket)));
}

/** Call this once `client` has taken `socket`. */
export function fixConnection(client: Client, socket: Socket, hooks: ReuseHooks): void {
  const session = sessionOf(socket);
  // undici has one setting for HTTP/2's streams and HTTP/1.1's pipelining, which many servers get wrong.
  client.pipelining = session ? MAX_STREAMS : 1;
  const parser = parserOf(socket);
  if (parser) beLenient(parser);
  if (!session) return;
  finishOnGoaway(session, client, hooks);
  readBeforeEnd(socket);
  // Node waits for the server to end its side too. Some never do, and requests wait for the next connection.
  socket.once('finish', () => socket.destroy());
  // undici throws when a session closes after its socket, unless the session has an error to report.
  session.prependListener('close', () => setErrorOf(session, new Error('the connection was closed')));
  const openStream = session.request.bind(session);
  session.request = (headers, options) => {
    const stream = openStream(headers, options);
    stream.once('response', () => stream.id !== FIRST_STREAM_ID && hooks.onReuse?.());
    return refuseWhenUnsent(failWhenCancelled(stream));
  };
}
