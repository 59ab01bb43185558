import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { anchors, html, listen } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { clientFor } from './client.js';

const OK = 'HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n';
const page = (body, headers = '') => `${OK}${headers}content-length: ${body.length}\r\n\r\n${body}`;
const redirect = (header) => `HTTP/1.1 301 Moved\r\n${header}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`;

/** A site whose home page links to /odd, which answers with the bytes `odd`, or as that function writes. */
async function serveOdd(odd) {
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', (request) => {
      const path = String(request).split(' ')[1];
      if (path !== '/odd') socket.end(page(html(path === '/' ? anchors('/odd') : `Fine at ${path.slice(0, 4)}`)));
      else if (typeof odd === 'function') odd(socket);
      else socket.end(odd, 'latin1');
    });
  });
  return `http://127.0.0.1:${await listen(server)}`;
}

const endless = (start, piece) => (socket) => {
  socket.write(start);
  const timer = setInterval(() => socket.write(piece), 2);
  socket.on('close', () => clearInterval(timer));
};

test.each([
  ['garbage', '\x00\xff\x13 not HTTP\r\n\r\n', 'not valid HTTP'],
  ['nothing', '', 'cut'],
  ['half the headers', OK, 'cut'],
  ['a bad chunk size', `${OK}transfer-encoding: chunked\r\n\r\nzz\r\nhello\r\n`, 'not valid HTTP'],
  ['no last chunk', `${OK}transfer-encoding: chunked\r\n\r\n5\r\nhello\r\n`, /cut|not valid HTTP/],
  ['two lengths', page('hello', 'content-length: 3\r\n'), 'length is wrong'],
  ['a negative length', `${OK}content-length: -1\r\n\r\n`, 'not valid HTTP'],
  ['a short body', `${OK}content-length: 99\r\n\r\nhello`, 'cut'],
  ['70 KiB of headers', page('hello', `x-big: ${'a'.repeat(70 * 1024)}\r\n`), '64 KiB'],
  ['status 099', 'HTTP/1.1 099 Odd\r\n\r\n', /\w/],
  ['a switch of protocols', 'HTTP/1.1 101 OK\r\nupgrade: odd\r\nconnection: upgrade\r\n\r\n', /\w/],
])('leaves a page that answers with %s unchecked', async (_name, odd, evidence) => {
  const result = await createWorkspace().crawl(await serveOdd(odd));
  expect(result).toMatchObject({ listed: 1, complete: false, leftOut: [{ reason: 'not-checked' }] });
  expect(result.leftOut[0].evidence).toMatch(evidence);
});

test.each([
  ['1xx replies', endless('', 'HTTP/1.1 103 Early Hints\r\n\r\n')],
  ['body', endless(`${OK}\r\n`, 'a')],
  ['header', endless(`${OK}x-slow: `, 'a')],
  ['silence', () => {}],
])('times out on endless %s', async (_name, odd) => {
  expect(await clientFor(await serveOdd(odd), { timeoutMs: 200 })('/odd')).toMatchObject({ timedOut: true });
});

test.each([
  'x-no-location: 1',
  'location: ',
  'location: http://[bad',
  'location: javascript:void(0)',
  `location: /${'a'.repeat(3000)}`,
])('goes nowhere from a redirect with a bad Location (%#)', async (header) => {
  const result = await createWorkspace().crawl(await serveOdd(redirect(header)));
  expect(result).toMatchObject({ listed: 1, leftOut: [{ reason: 'redirect' }] });
});

test.each([
  ['/caf\xc3\xa9 au lait', '/caf%C3%A9%20au%20lait'],
  ['/caf\xe9', '/caf%E9'],
])('follows the raw bytes of Location %s', async (location, path) => {
  const work = createWorkspace();
  await work.crawl(await serveOdd(redirect(`location: ${location}`)));
  expect(work.paths()).toEqual(['/', path]);
});

test.each([
  ['high bytes in its ETag', page('hello', 'etag: "\xff\xe2\x82\xac\t"\r\nlast-modified: \xfe\r\n')],
  ['a control byte in its ETag', page('hello', 'etag: "a\x00b"\r\nlast-modified: \x7f\r\n')],
  ['a control byte in a cookie', page('hello', 'set-cookie: a=b\r\nset-cookie: probe=a\x01b; Path=/\r\n')],
  ['bare line feeds', page('hello').replaceAll('\r\n', '\n')],
  ['a space after a chunk size', `${OK}transfer-encoding: chunked\r\n\r\n5 \r\nhello\r\n0\r\n\r\n`],
  ['two ETags', page('hello', 'etag: "a"\r\netag: "b"\r\n')],
  ['headers named like object members', page('hello', '__proto__: a\r\nconstructor: b\r\n')],
  ['60 KiB of headers', page('hello', `x-big: ${'a'.repeat(60 * 1024)}\r\n`)],
  ['early hints', `HTTP/1.1 103 Early Hints\r\n\r\n${page('hello')}`],
  ['no length', `${OK}\r\nhello`],
  ['bytes past its length', `${page('hello')} and more`],
])('lists a page with %s, run after run', async (_name, odd) => {
  const [work, origin] = [createWorkspace(), await serveOdd(odd)];
  expect(await work.crawl(origin)).toMatchObject({ listed: 2, complete: true });
  expect(await work.crawl(origin)).toMatchObject({ listed: 2, complete: true });
});

test("passes no control character on from a reply's headers", async () => {
  const origin = await serveOdd(page('hello', 'x-robots-tag: noindex\x1b[2J\r\n'));
  expect((await clientFor(origin)('/odd')).headers['x-robots-tag']).toBe('noindex [2J');
});
