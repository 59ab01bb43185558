import { spawn } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { VERSION } from '../../src/model/product.ts';
import { REDIS, startRedis, startWorker } from '../support/redis.js';
import { createWorkspace, until } from '../support/workspace.js';
import { serveHub, startCrawl } from './sites.js';

const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

test('a worker needs a queue', async () => {
  expect(await createWorkspace().run('worker')).toMatchObject({ code: 2, stderr: expect.stringContaining('--queue') });
});

describe.skipIf(!REDIS)('refusals and secrets', () => {
  test('a wrong password and a server that is down are clear errors on both sides', async () => {
    const [redis, site, space] = [await startRedis({ password: 'right' }), await serveHub(1), createWorkspace()];
    const url = redis.url.replace('right', 'wr0ng');
    for (const cause of ['refused the login', 'connection refused']) {
      const runs = [startCrawl(space, site, { url }).done, space.run('worker', '--queue', url)];
      for (const { code, stderr } of await Promise.all(runs)) {
        expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
        expect(stderr).not.toContain('wr0ng');
      }
      if (cause === 'refused the login') await redis.stop();
    }
  });

  test('different versions refuse each other', async () => {
    const [redis, site, other] = [await startRedis(), await serveHub(1), createWorkspace()];
    cpSync(inProject('dist'), join(other.folder, 'dist'), { recursive: true });
    symlinkSync(inProject('node_modules'), join(other.folder, 'node_modules'));
    other.write('package.json', JSON.stringify({ type: 'module', version: '99.0.0' }));
    const worker = spawn(process.execPath, [join(other.folder, 'dist/bin/main.js'), 'worker', '--queue', redis.url]);
    onTestFinished(() => worker.kill('SIGKILL'));
    let said = '';
    worker.stderr.on('data', (text) => (said += text));
    const refusal = `The run is sitetrawl ${VERSION} and the worker is 99.0.0`;
    await expect(createWorkspace().crawl(site, { queue: redis.url })).rejects.toThrow(refusal);
    await until(() => said.includes(refusal));
    expect(site.asked('/')).toBe(0);
  });

  test('secrets come from the worker, pass through no Redis, and go only to the site that asked', async () => {
    const [redis, closed, open] = [await startRedis(), await serveHub(2), await serveHub(2)];
    const monitor = await redis.connect().monitor();
    onTestFinished(() => monitor.disconnect());
    let seen = '';
    monitor.on('monitor', (_, args) => (seen += args.join(' ')));
    const sites = [{ url: closed.origin, header: ['X-Key: s3cret-key', 'X-Other: s3cret'] }];
    const config = createWorkspace().write('sites.yaml', JSON.stringify({ sites }));
    await startWorker(redis, '--auth', 'me:s3cret', '--config', config);
    const secrets = { auth: 'me:s3cret', header: ['X-Key: s3cret-key'], userAgent: 'Owner/1' };
    await createWorkspace().crawl(closed, { queue: redis.url, ...secrets });
    await createWorkspace().crawl(open, { queue: redis.url });
    await until(() => seen.includes(`${open.origin}/p1`));

    const login = btoa('me:s3cret');
    const { headers } = closed.requests.find(({ path }) => path === '/p1');
    expect(headers).toMatchObject({ authorization: `Basic ${login}`, 'x-key': 's3cret-key', 'user-agent': 'Owner/1' });
    expect(headers).not.toHaveProperty('x-other');
    for (const text of [seen, JSON.stringify(open.requests)]) expect(text).not.toMatch(new RegExp(`s3cret|${login}`));
  });

  test("a worker does not send an https site's login over http", async () => {
    const [redis, site] = [await startRedis(), await serveHub(1)];
    const sites = [{ url: site.origin.replace('http', 'https'), auth: 'me:s3cret' }];
    await startWorker(redis, '--config', createWorkspace().write('sites.yaml', JSON.stringify({ sites })));
    const crawling = createWorkspace().crawl(site, { queue: redis.url, auth: 'me:other' });
    await expect(crawling).rejects.toThrow('not sent unencrypted');
    expect(site.asked('/')).toBe(0);
  });

  test.each([
    [{ auth: 'me:s3cret' }, /needs a login.*--auth/],
    [{ header: ['X-Key: s3cret'] }, /needs the header x-key.*--header/],
    [{ render: 'always' }, /The worker on .*no-such-browser/],
  ])('a worker that cannot serve %j ends the run', async (options, message) => {
    const [redis, site] = [await startRedis(), await serveHub(1)];
    await startWorker(redis, '--browser', 'no-such-browser');
    await expect(createWorkspace().crawl(site, { queue: redis.url, ...options })).rejects.toThrow(message);
  });
});
