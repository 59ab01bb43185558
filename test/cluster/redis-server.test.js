import { execFileSync } from 'node:child_process';
import { createServer } from 'node:tls';
import { describe, expect, test } from 'vitest';
import { connectToRedis } from '../../src/cluster/redis-connection.ts';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { REDIS, startRedis, startWorker } from '../support/redis.js';
import { listen, serveSite } from '../support/site.js';
import { freePort, startProgram } from '../support/upload-servers.js';
import { createWorkspace } from '../support/workspace.js';

const HAS_TLS = REDIS && OPENSSL && String(execFileSync('ldd', [REDIS])).includes('libssl');

test.skipIf(!HAS_TLS)(
  'a run and a worker reach a Redis over TLS with --ca, and name --ca without it',
  async () => {
    const work = createWorkspace();
    const { key, cert, ca } = makeCertificate();
    const pem = work.write('redis.pem', key + cert);
    const caFile = work.write('ca.pem', ca);
    const port = await freePort();
    const tls = ['--tls-port', port, '--tls-cert-file', pem, '--tls-key-file', pem, '--tls-auth-clients', 'no'];
    await startProgram(REDIS, ['--bind', '127.0.0.1', '--port', 0, '--dir', work.folder, ...tls], /Ready to accept/);
    const queue = `rediss://127.0.0.1:${port}`;
    const site = await serveSite({ '/': {} });
    await expect(work.crawl(site, { queue })).rejects.toThrow('--ca FILE');
    await startWorker({ url: queue }, '--ca', caFile);
    expect((await work.crawl(site, { queue, ca: caFile })).listed).toBe(1);
  },
  30_000,
);

test.skipIf(!OPENSSL)('names the host in the TLS handshake', async () => {
  const names = [];
  const SNICallback = (name, done) => {
    names.push(name);
    done(new Error('enough'));
  };
  const url = `rediss://localhost:${await listen(createServer({ SNICallback }))}`;
  await expect(connectToRedis({ url }, new AbortController().signal)).rejects.toThrow('Cannot use the queue');
  expect(names[0]).toBe('localhost');
});

describe.skipIf(!REDIS)('a Redis that may evict keys', () => {
  test('adds nothing to the output of a quiet run, or of a worker', async () => {
    const redis = await startRedis();
    await redis.connect().config('SET', 'maxmemory-policy', 'allkeys-lru');
    const worker = await startWorker(redis);
    const site = await serveSite({ '/': {} });
    const run = await createWorkspace().run(site.origin, '--queue', redis.url, '--quiet');
    expect(run).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(worker.output.stderr).not.toContain('Eviction');
  }, 30_000);
});
