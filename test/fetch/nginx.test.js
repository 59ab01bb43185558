import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withConnection } from '../../src/fetch/connection.ts';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { anchors, html, numbered } from '../support/site.js';
import { freePort, scratchFolder, startProgram } from '../support/upload-servers.js';
import { createWorkspace, findProgram } from '../support/workspace.js';

const NGINX = findProgram('nginx');

/** Serves a home page and `count` others over TLS, with HTTP/2 on offer. `log` gives the connection and protocol of each request. */
async function startNginx(count, directives = '') {
  const folder = scratchFolder();
  const port = await freePort();
  const { key, cert, ca } = makeCertificate();
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const paths = numbered(count, '/p');
  for (const path of paths) write(path, html(`About ${path}`));
  write('index.html', html(anchors(...paths)));
  write('site.pem', key + cert);
  write('ca.pem', ca);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`);
  write(
    'nginx.conf',
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr notice; events {}
    http {
      ${temporary.join(' ')} ${directives}
      default_type text/html; log_format short '$connection $server_protocol'; access_log ${folder}/log short;
      server { listen 127.0.0.1:${port} ssl http2; ssl_certificate site.pem; ssl_certificate_key site.pem; root ${folder}; }
    }`,
  );
  await startProgram(NGINX, ['-c', join(folder, 'nginx.conf'), '-e', 'stderr'], /getrlimit/);
  const lines = () => readFileSync(join(folder, 'log'), 'utf8').trim().split('\n');
  const log = () => lines().map((line) => line.split(' '));
  return { origin: `https://127.0.0.1:${port}`, caFile: join(folder, 'ca.pem'), ca, cert, log };
}

describe.skipIf(!NGINX || !OPENSSL)('nginx', () => {
  test.each(['keepalive_timeout 0;', 'keepalive_requests 1;'])(
    'with %s is crawled with no retry',
    async (directive) => {
      const site = await startNginx(20, directive);
      expect(await createWorkspace().crawl(site, { ca: site.caFile })).toMatchObject({ listed: 21, complete: true });
      expect(site.log().at(-1)[1]).toBe('HTTP/1.1');
    },
  );

  test('gets one new connection for each that it retires', async () => {
    const site = await startNginx(400, 'keepalive_requests 100;');
    expect(await createWorkspace().crawl(site, { ca: site.caFile })).toMatchObject({ listed: 401, complete: true });
    expect(new Set(site.log().map(([connection]) => connection)).size).toBeLessThan(20);
    expect(site.log().at(-1)[1]).toBe('HTTP/1.1');
  }, 20_000);

  test('with limit_req loses no page', async () => {
    const site = await startNginx(30, 'limit_req_zone $server_port zone=all:1m rate=20r/s; limit_req zone=all;');
    expect(await createWorkspace().crawl(site, { ca: site.caFile, retries: 3 })).toMatchObject({ listed: 31 });
  }, 30_000);

  test('shows its certificate to a connection, which counts what it costs', async () => {
    const site = await startNginx(1);
    const plan = { client: { timeoutMs: 20_000, siteHeaders: {}, ca: site.ca }, concurrency: 1, retries: 0 };
    await withConnection(site.origin, plan, undefined, async ({ client, download, stats }) => {
      await download(`${site.origin}/p0`, 1000);
      expect(client.certificateEndsAtMs).toBe(Date.parse(new X509Certificate(site.cert).validTo));
      expect(stats).toEqual({ requests: 1, bytes: html('About /p0').length });
    });
  });
});
