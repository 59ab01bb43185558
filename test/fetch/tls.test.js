import { describe, expect, test } from 'vitest';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { pagesAt, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { serveSecureSite } from './client.js';

describe.skipIf(!OPENSSL)('certificates', () => {
  test.each([
    ['self-signed', { selfSigned: true }, /self-signed.*--ca FILE/],
    ['from an unknown authority', {}, /unknown authority.*--ca FILE/],
  ])('refuses one that is %s, until `ca` or `insecure` is given', async (_name, kind, message) => {
    const [work, certificate] = [createWorkspace(), makeCertificate(kind)];
    const site = await serveSecureSite(pagesAt('/'), certificate);
    await expect(work.crawl(site)).rejects.toThrow(message);
    expect(site.requests).toEqual([]);
    expect((await work.crawl(site, { ca: work.write('ca.pem', certificate.ca) })).listed).toBe(1);
    expect((await work.crawl(site, { insecure: true })).listed).toBe(1);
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
