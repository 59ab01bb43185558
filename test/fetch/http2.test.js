import { constants, createSecureServer } from 'node:http2';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HttpClient } from '../../src/fetch/http-client.ts';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { anchors, html, listen, numbered, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const PATHS = numbered(40, '/p');
let latestSocket;

/** Crawls 41 pages that only HTTP/2 reaches. `route` answers for all but the first. */
async function crawlHttp2(route, options, settings) {
  const { key, cert } = makeCertificate();
  const create = (handler) =>
    createSecureServer({ key, cert, settings }, handler).on('secureConnection', (socket) => (latestSocket = socket));
  const site = await serveSite({ '/': html(anchors(...PATHS)), '*': route }, create, 'https');
  return createWorkspace().crawl(site, { insecure: true, timeout: 5, ...options });
}

/**
 * A route that calls `misbehave` the first time that /p7 is asked for. It waits a turn, because Node's server can
 * corrupt its own memory when it resets a stream while it is reading frames.
 */
const once = (misbehave) => (request, response, times) =>
  request.url === '/p7' && times === 1 ? void setImmediate(misbehave, request.stream, response) : {};

/** Unlike `session.close()`, this does not make Node reset the streams that come later. */
const sendGoaway = ({ session }) => session.goaway(constants.NGHTTP2_NO_ERROR);

const startBody = (stream, then) => {
  stream.respond({ ':status': 200, 'content-type': 'text/html', 'content-length': 5000 });
  stream.write('<html>Half', then);
};

const startOpenBody = (stream, then) => {
  stream.respond({ ':status': 200, 'content-type': 'text/html' });
  stream.write('<html>Half', () => setTimeout(then, 20));
};

/** `stream.close` would end the body properly before it cancels. An abort sends the RST_STREAM alone. */
const cancelMidBody = (stream) => stream.destroy(Object.assign(new Error('cancel'), { name: 'AbortError' }));

describe.skipIf(!OPENSSL)('HTTP/2', () => {
  test('carries requests side by side on one connection', async () => {
    const sessions = new Set();
    let release;
    // Each request is answered only when a second one is open beside it.
    const inPairs = async (request) => {
      sessions.add(request.stream.session);
      if (release) release = void release();
      else await new Promise((resolve) => (release = resolve));
      return {};
    };
    expect((await crawlHttp2(inPairs)).listed).toBe(41);
    expect(sessions.size).toBe(1);
  });

  test('keeps to a limit of one stream', async () => {
    expect((await crawlHttp2({}, { retries: 1 }, { maxConcurrentStreams: 1 })).listed).toBe(41);
  });

  const faults = [
    ['a refused stream', (stream) => stream.close(constants.NGHTTP2_REFUSED_STREAM)],
    ['a cancelled stream', (stream) => stream.close(constants.NGHTTP2_CANCEL)],
    ['a stream closed without a reply', (stream) => stream.close()],
    ['a reset in the body', (stream) => startBody(stream, () => stream.destroy(new Error('reset')))],
    ['a cancel in the body', (stream) => startBody(stream, () => stream.close(constants.NGHTTP2_CANCEL))],
    ['a cancel in a body of unknown length', (stream) => startOpenBody(stream, () => cancelMidBody(stream))],
    ['a connection closed in a body of unknown length', (stream) => startOpenBody(stream, () => latestSocket.end())],
    ['GOAWAY with an error', (stream) => stream.session.destroy(constants.NGHTTP2_INTERNAL_ERROR)],
    ['a connection dropped in the body', (stream) => startBody(stream, () => stream.session.destroy())],
  ];

  test.each(faults)(
    'asks again at once after %s',
    async (_name, misbehave) => {
      let asked = 0;
      const route = (request, ...rest) => {
        if (request.url === '/p7') asked++;
        return once(misbehave)(request, ...rest);
      };
      // The time-out lies beyond the test's own, so a fault that goes unnoticed fails the test.
      expect(await crawlHttp2(route, { retries: 2, timeout: 600 })).toMatchObject({ listed: 41, complete: true });
      expect(asked).toBeGreaterThan(1);
    },
    15_000,
  );

  test('loses no page when the server retires its connections with GOAWAY', async () => {
    let count = 0;
    const retiring = ({ url, stream }) => {
      if (++count % 15 === 0) sendGoaway(stream);
      // Other streams are still open when the connection goes.
      return sleep((count % 4) * 10, html(url.repeat(20_000)));
    };
    expect(await crawlHttp2(retiring)).toMatchObject({ listed: 41, complete: true });
  });

  test('keeps to HTTP/2 when only one of the connections is retired at its first request', async () => {
    const retiring = ({ url, stream }) => {
      if (url === '/p5' || url === '/p6') sendGoaway(stream);
      return sleep(20, {});
    };
    expect(await crawlHttp2(retiring, { concurrency: 1 })).toMatchObject({ listed: 41, complete: true });
  });

  test('a request that a GOAWAY overtakes is sent again, and the open ones are answered', async () => {
    const { key, cert, ca } = makeCertificate();
    const create = (handler) => createSecureServer({ key, cert }, handler);
    const routes = {
      '/slow': () => sleep(200, {}),
      // The client reads this reply and the GOAWAY together, and makes its next request between the two.
      '/last': ({ stream }) => {
        stream.respond({ ':status': 200 }, { endStream: true });
        sendGoaway(stream);
      },
      '*': {},
    };
    const client = new HttpClient((await serveSite(routes, create, 'https')).origin, {
      ca,
      timeoutMs: 600_000,
      siteHeaders: {},
    });
    onTestFinished(() => client.close());
    const get = (path, planBody = () => ({ maxBytes: 1000 })) => client.get(client.origin + path, planBody);
    await get('/first');
    let overtaken;
    const askNext = () => {
      overtaken ??= get('/next');
      return { maxBytes: 1000 };
    };
    const replies = [...(await Promise.all([get('/slow'), get('/last', askNext)])), await overtaken];
    expect(replies.map((reply) => reply.status ?? reply.message)).toEqual([200, 200, 200]);
  });

  test('takes no body for whole when the connection drops under several', async () => {
    const begun = [];
    const dropping = ({ url, stream }, _response, times) => {
      if (times > 1 || !['/p20', '/p21', '/p22'].includes(url)) return {};
      stream.respond({ ':status': 200, 'content-type': 'text/html' });
      stream.write('<meta name="robots" content="noindex">', () => {
        if (begun.push(url) === 3) setTimeout(() => latestSocket.destroy(), 50);
      });
    };
    expect(await crawlHttp2(dropping, { retries: 2 })).toMatchObject({ listed: 41, complete: true });
  });

  test('takes a 304 whose stream never ends', async () => {
    const { key, cert, ca } = makeCertificate();
    // Node's server ends the stream of any 304, so these frames are written by hand.
    const settings = Buffer.from('000000040000000000', 'hex');
    const openNotModified = Buffer.from('0000010104000000018b', 'hex');
    const server = createTlsServer({ key, cert, ALPNProtocols: ['h2'] }, (socket) => {
      socket.on('error', () => {}).resume();
      socket.write(settings);
      setTimeout(() => socket.write(openNotModified), 300);
    });
    const client = new HttpClient(`https://127.0.0.1:${await listen(server)}`, {
      ca,
      timeoutMs: 600_000,
      siteHeaders: {},
    });
    onTestFinished(() => client.close());
    const reply = await client.get(`${client.origin}/`, () => ({ maxBytes: 0, optional: true }));
    expect(reply).toMatchObject({ kind: 'reply', status: 304 });
  });

  test('does not wait for the server to close a connection that it has retired', async () => {
    const { key, cert, ca } = makeCertificate();
    const settings = Buffer.from('000000040000000000', 'hex');
    const goaway = Buffer.from('0000080700000000007fffffff00000000', 'hex');
    const noContent = Buffer.from('00000101050000000189', 'hex');
    // Header compression leaves these characters as they are, so they show that the request has come.
    const mark = '^^^^';
    const server = createTlsServer({ key, cert, ALPNProtocols: ['h2'], allowHalfOpen: true }, (socket) => {
      onTestFinished(() => socket.destroy());
      socket.on('error', () => {}).write(settings);
      socket.on('data', (bytes) => {
        if (bytes.includes(mark)) socket.write(Buffer.concat([goaway, noContent]));
      });
    });
    const client = new HttpClient(`https://127.0.0.1:${await listen(server)}`, {
      ca,
      timeoutMs: 600_000,
      siteHeaders: {},
    });
    onTestFinished(() => client.close());
    const get = () => client.get(`${client.origin}/`, () => ({ maxBytes: 0 }), { 'x-mark': mark });
    expect([await get(), await get(), await get()].map(({ status }) => status)).toEqual([204, 204, 204]);
  }, 15_000);

  test('gives up one silent stream without harm to the others', async () => {
    const result = await crawlHttp2(({ url }) => (url === '/p7' ? undefined : {}), { timeout: 2 });
    expect(result).toMatchObject({ listed: 40, leftOut: [{ reason: 'not-checked', count: 1 }] });
  });
});
