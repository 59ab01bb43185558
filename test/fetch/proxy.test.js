import { createServer, request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { anchors, html, listen, pagesAt, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { serveSecureSite } from './client.js';

const ROUTES = { '/': html(anchors('/a')), ...pagesAt('/a') };

/** A forward proxy that reaches `site` only, and wants `login` if one is given. */
async function serveProxy(site, login) {
  const seen = [];
  const target = { host: '127.0.0.1', port: new URL(site.origin).port };
  const admits = ({ method, url, headers }) => {
    seen.push(`${method} ${url}`);
    return !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const forward = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    httpRequest({ ...target, path: new URL(request.url).pathname }, forward).end();
  });
  server.on('connect', (request, socket) => {
    socket.on('error', () => {});
    if (!admits(request)) return socket.end('HTTP/1.1 407 Login\r\ncontent-length: 0\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(target), socket, () => {});
  });
  return { seen, host: `127.0.0.1:${await listen(server)}` };
}

const schemes = [
  ['HTTP_PROXY', () => serveSite(ROUTES), /^GET http:.*\/robots\.txt$/],
  ['HTTPS_PROXY', () => serveSecureSite(ROUTES, makeCertificate()), /^CONNECT 127\.0\.0\.1:\d+$/],
];

for (const [variable, serve, firstLine] of schemes) {
  describe.skipIf(variable === 'HTTPS_PROXY' && !OPENSSL)(variable, () => {
    const crawl = (site, options) => createWorkspace().crawl(site, { insecure: true, ...options });

    test('is used, with its login, as is the `proxy` option', async () => {
      const site = await serve();
      const { seen, host } = await serveProxy(site, 'user:p@ss');
      const proxy = `http://user:p%40ss@${host}`;
      for (const options of [{ env: { [variable]: proxy } }, { proxy, env: { NO_PROXY: '*' } }]) {
        expect((await crawl(site, options)).listed).toBe(2);
        expect(seen.splice(0)[0]).toMatch(firstLine);
      }
      expect(site.requests.filter(({ headers }) => headers['proxy-authorization'])).toEqual([]);
    });

    test.each(['*', 'other.test, 127.0.0.1'])('gives way to NO_PROXY=%s', async (NO_PROXY) => {
      const site = await serve();
      const { seen, host } = await serveProxy(site);
      expect((await crawl(site, { env: { [variable]: `http://${host}`, NO_PROXY } })).listed).toBe(2);
      expect(seen).toEqual([]);
    });

    test('says where the login goes when the proxy refuses it, and keeps it secret', async () => {
      const site = await serve();
      const { host } = await serveProxy(site, 'user:right');
      const { message } = await crawl(site, { proxy: `http://user:s3cret@${host}` }).catch((error) => error);
      expect(message).toContain('--proxy http://USER:PASS@');
      expect(message).not.toContain('s3cret');
    });
  });
}

test.skipIf(!OPENSSL)("checks the site's certificate inside a tunnel", async () => {
  const [work, certificate] = [createWorkspace(), makeCertificate()];
  const site = await serveSecureSite(ROUTES, certificate);
  const proxy = `http://${(await serveProxy(site)).host}`;
  await expect(work.crawl(site, { proxy })).rejects.toThrow('chain is incomplete');
  expect((await work.crawl(site, { proxy, ca: work.write('ca.pem', certificate.ca) })).listed).toBe(2);
});
