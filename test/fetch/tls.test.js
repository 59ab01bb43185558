import { describe, expect, onTestFinished, test } from 'vitest';
import { createDispatcher } from '../../src/fetch/dispatcher.ts';
import { exchange } from '../../src/fetch/exchange.ts';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { pagesAt, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { serveSecureSite } from './client.js';

describe.skipIf(!OPENSSL)('certificates', () => {
  test.each([
    ['self-signed', { selfSigned: true }, /self-signed.*--ca FILE/],
    ['sent without its issuer', {}, /chain is incomplete.*fullchain\.pem.*--ca FILE/],
  ])('refuses one that is %s, until `ca` or `insecure` is given', async (_name, kind, message) => {
    const [work, certificate] = [createWorkspace(), makeCertificate(kind)];
    const site = await serveSecureSite(pagesAt('/'), certificate);
    await expect(work.crawl(site)).rejects.toThrow(message);
    expect(site.requests).toEqual([]);
    expect((await work.crawl(site, { ca: work.write('ca.pem', certificate.ca) })).listed).toBe(1);
    expect((await work.crawl(site, { insecure: true })).listed).toBe(1);
  });

  test('adds `ca` to the roots of NODE_EXTRA_CA_CERTS', async () => {
    const [work, certificate] = [createWorkspace(), makeCertificate()];
    const site = await serveSecureSite(pagesAt('/'), certificate);
    work.env.NODE_EXTRA_CA_CERTS = work.write('extra.pem', certificate.ca);
    const other = work.write('other.pem', makeCertificate({ selfSigned: true }).ca);
    expect((await work.run(site.origin, '--ca', other)).code).toBe(0);
  });

  test('refuses a trusted one that is for another name', async () => {
    const [work, certificate] = [createWorkspace(), makeCertificate({ altName: 'DNS:other.test' })];
    const site = await serveSecureSite(pagesAt('/'), certificate);
    await expect(work.crawl(site, { ca: work.write('ca.pem', certificate.ca) })).rejects.toThrow('another host name');
  });
});

test('suggests http:// when the port speaks no TLS', async () => {
  const { origin } = await serveSite(pagesAt('/'));
  await expect(createWorkspace().crawl(origin.replace('http', 'https'))).rejects.toThrow('Try http://');
});

test('refuses a `ca` file with no certificate before any request', async () => {
  const [work, site] = [createWorkspace(), await serveSite(pagesAt('/'))];
  await expect(work.crawl(site, { ca: work.write('ca.pem', 'hello') })).rejects.toThrow('no PEM certificate');
  expect(site.requests).toEqual([]);
});

test('waits for a slow first address when the last one is unreachable', async () => {
  const { port } = new URL((await serveSite(pagesAt('/'))).origin);
  const lookup = (_name, _options, callback) =>
    setImmediate(() => {
      callback(null, [
        { address: '127.0.0.1', family: 4 },
        { address: '::1', family: 6 },
      ]);
      // While this thread is held, the connection cannot be seen to open, as if the server were far away.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    });
  const dispatcher = createDispatcher({ timeoutMs: 20_000 }, { lookup });
  onTestFinished(() => dispatcher.destroy());
  const request = { origin: `http://far.test:${port}`, path: '/', method: 'GET' };
  expect(await exchange(dispatcher, request, () => ({ maxBytes: 1000 }), { timeoutMs: 20_000 })).toMatchObject({
    status: 200,
  });
});
