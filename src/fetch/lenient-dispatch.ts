// Sends requests with Node's own HTTP client, whose parser can be told to be lenient. undici's has no such option, and
// refuses replies that browsers read: a control character in a header, bare line feeds, a space after a chunk's size.
import type * as Http from 'node:http';
import { createRequire } from 'node:module';
import type { buildConnector, Dispatcher } from 'undici';
import { MAX_HEADER_BYTES } from '../model/limits.ts';
import type { Headers } from '../model/reply.ts';
import { withoutBrackets } from '../url/address.ts';

/** As undici gives them: a header that came several times is a list, and any other a string. */
function headersOf({ headersDistinct }: Http.IncomingMessage): Headers {
  return Object.fromEntries(
    Object.entries(headersDistinct).map(([name, values]) => [name, values?.length === 1 ? values[0] : values]),
  );
}

function controllerOf(request: Http.ClientRequest): Dispatcher.DispatchController {
  return {
    aborted: false,
    paused: false,
    reason: null,
    abort: (reason) => void request.destroy(reason),
    // An exchange limits a body by aborting, and never pauses.
    pause() {},
    resume() {},
  };
}

/** The sockets come from `connect`, so proxies, TLS settings and the address guard apply as to any other request. */
export function lenientDispatch(origin: URL, connect: buildConnector.connector): Dispatcher['dispatch'] {
  // Importing node:http as an ES module loads all its lazy exports, which would slow every run's start.
  const http: typeof Http = createRequire(import.meta.url)('node:http');
  const { host, protocol, port } = origin;
  const hostname = withoutBrackets(origin.hostname);
  const agent = Object.assign(new http.Agent({ keepAlive: true }), {
    createConnection: ({ servername }: { servername?: string }, callback: buildConnector.Callback): void =>
      void connect({ host, hostname, protocol, port, servername }, callback),
  });

  return ({ method, path, headers, body }, handler) => {
    const request = http.request({
      agent,
      method,
      path,
      headers: { host, ...(headers as Record<string, string>) },
      insecureHTTPParser: true,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    const controller = controllerOf(request);
    const fail = (error: Error): void => handler.onResponseError?.(controller, error);
    request.on('error', fail).on('response', (response) => {
      response.on('error', fail);
      handler.onResponseStart?.(controller, response.statusCode ?? 0, headersOf(response));
      response.on('data', (chunk: Buffer) => handler.onResponseData?.(controller, chunk));
      response.on('end', () => handler.onResponseEnd?.(controller, {}));
    });
    // Without a listener, Node closes the socket after a 101 and reports nothing.
    request.on('upgrade', (_response, socket) => {
      socket.destroy();
      fail(new Error('the server switched to another protocol'));
    });
    handler.onRequestStart?.(controller, {});
    request.end(body ?? undefined);
    return true;
  };
}
