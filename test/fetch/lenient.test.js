import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { HttpClient } from '../../src/fetch/http-client.ts';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { listen } from '../support/site.js';
import { clientFor } from './client.js';

const ODD_REPLY = 'HTTP/1.1 200 OK\r\nset-cookie: a=\x01\r\nset-cookie: b=2\r\ncontent-length: 2\r\n\r\nok';
const wholeBody = () => ({ maxBytes: 1000 });

/** Answers each request with a control character in a cookie, except that /silent gets no answer and /junk no HTTP. */
async function serveOdd(certificate) {
  const site = { requests: [], connections: 0 };
  const onSocket = (socket) => {
    site.connections++;
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      const request = String(bytes).split(' HTTP/')[0];
      site.requests.push(request);
      if (request === 'GET /silent') site.server.emit('silent');
      else socket.write(request === 'GET /junk' ? 'junk\r\n\r\n' : ODD_REPLY);
    });
  };
  site.server = certificate
    ? createTlsServer({ key: certificate.key, cert: certificate.cert }, onSocket)
    : createServer(onSocket);
  site.port = await listen(site.server);
  site.origin = `${certificate ? 'https' : 'http'}://127.0.0.1:${site.port}`;
  return site;
}

function openClient(origin) {
  const client = new HttpClient(origin, { timeoutMs: 600_000, siteHeaders: {} });
  onTestFinished(() => client.close());
  return client;
}

const through = (port) => ({
  httpProxy: `http://127.0.0.1:${port}`,
  httpsProxy: `http://127.0.0.1:${port}`,
  noProxy: '',
});

test('repeats only the first request, and then keeps one connection', async () => {
  const site = await serveOdd();
  const get = clientFor(site.origin);
  for (const path of ['/a', '/b', '/c'])
    expect(await get(path)).toMatchObject({ body: Buffer.from('ok'), headers: { 'set-cookie': ['a= ', 'b=2'] } });
  expect(site).toMatchObject({ requests: ['GET /a', 'GET /a', 'GET /b', 'GET /c'], connections: 2 });
});

test('a reply that neither client can read does not change the client', async () => {
  const site = await serveOdd();
  const get = clientFor(site.origin);
  expect(await get('/junk')).toMatchObject({ message: 'the reply is not valid HTTP' });
  await get('/a');
  expect(site.requests).toEqual(['GET /junk', 'GET /junk', 'GET /a', 'GET /a']);
});

test('does not repeat a POST', async () => {
  const site = await serveOdd();
  const outgoing = { url: `${site.origin}/a`, method: 'POST', headers: {} };
  const result = await openClient(site.origin).send(outgoing, wholeBody, new AbortController().signal);
  expect([result.kind, site.requests]).toEqual(['failure', ['POST /a']]);
});

test('closing the client ends a request in flight', async () => {
  const site = await serveOdd();
  const client = openClient(site.origin);
  await client.get(`${site.origin}/a`, wholeBody);
  const silent = client.get(`${site.origin}/silent`, wholeBody);
  await once(site.server, 'silent');
  await client.close();
  expect((await silent).kind).toBe('failure');
});

test('goes through a proxy', async () => {
  const [site, proxy] = [await serveOdd(), await serveOdd()];
  const reply = await clientFor(site.origin, { proxies: through(proxy.port) })('/a');
  expect(reply).toMatchObject({ status: 200, body: Buffer.from('ok') });
  expect([site.requests, proxy.requests]).toEqual([[], [`GET ${site.origin}/a`, `GET ${site.origin}/a`]]);
});

test.skipIf(!OPENSSL)('goes through a tunnel, with the authority that was given', async () => {
  const certificate = makeCertificate();
  const site = await serveOdd(certificate);
  let tunnels = 0;
  const proxy = createServer((socket) =>
    socket.once('data', () => {
      tunnels++;
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(site.port, '127.0.0.1'), socket, () => {});
    }),
  );
  const get = clientFor(site.origin, { ca: certificate.ca, proxies: through(await listen(proxy)) });
  expect([(await get('/a')).status, (await get('/b')).status]).toEqual([200, 200]);
  expect(tunnels).toBe(site.connections);
});
