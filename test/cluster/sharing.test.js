import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { REDIS, startRedis, startWorker } from '../support/redis.js';
import { html } from '../support/site.js';
import { createWorkspace, until } from '../support/workspace.js';
import { jobsIn, serveHub } from './sites.js';

describe.skipIf(!REDIS)('a pool of workers', () => {
  test('serves two sites by turns, and leaves next to nothing in Redis', async () => {
    const [redis, large, small] = [await startRedis(), await serveHub(300), await serveHub(10)];
    const client = redis.connect();
    const crawls = [large, small].map((site) => createWorkspace().crawl(site, { queue: redis.url }));
    await until(async () => (await jobsIn(client)).length === 2);
    await startWorker(redis, '--concurrency', '1');
    await crawls[1];
    expect(large.requests.length).toBeLessThan(200);
    await crawls[0];
    expect([large.asked('/p299'), small.asked('/p9')]).toEqual([1, 1]);
    await expect.poll(() => jobsIn(client)).toEqual([]);
    expect(await client.dbsize()).toBeLessThan(7);
    expect(await client.xlen('sitetrawl:visits:events')).toBeLessThan(120);
  });

  test('serves other sites while one has asked for a pause', async () => {
    const busy = await serveHub(20, { routes: { '/p3': { status: 429, headers: { 'retry-after': '55' } } } });
    const [redis, other, stop] = [await startRedis(), await serveHub(20), new AbortController()];
    await startWorker(redis, '--concurrency', '1');
    const paused = createWorkspace().crawl(busy, { queue: redis.url, signal: stop.signal });
    await until(() => busy.asked('/p3') === 1);
    await createWorkspace().crawl(other, { queue: redis.url });
    stop.abort();
    await expect(paused).rejects.toMatchObject({ code: 'interrupted' });
    expect([busy.requests.at(-1).path, other.asked('/p19')]).toEqual(['/p3', 1]);
  });

  test("makes an audit's visits", async () => {
    const [redis, site] = [await startRedis(), await serveHub(3, { routes: { '/p1': { status: 404 } } })];
    await startWorker(redis, '--header', 'X-From: worker');
    const args = ['--queue', redis.url, '--header', 'X-From: coordinator', '--json'];
    const { stdout } = await createWorkspace().run('audit', site.origin, ...args);
    expect(stdout).toContain(`${site.origin}/p1`);
    expect(site.requests.find(({ path }) => path === '/p2').headers['x-from']).toBe('worker');
  });

  test.skipIf(!CHROMIUM)('renders pages, whose own requests get their turns from the run', async () => {
    const script = `document.body.innerHTML = '<a href="/p0">Next</a>';`;
    const routes = {
      '/': html('<script src="/app.js"></script>'),
      '/app.js': { headers: { 'content-type': 'text/javascript' }, body: script },
    };
    const [redis, site, space] = [await startRedis(), await serveHub(1, { routes }), createWorkspace()];
    const worker = await startWorker(redis);
    await space.crawl(site, { queue: redis.url, render: 'always', rate: 20 });
    worker.kill('SIGTERM');
    expect([space.paths(), (await worker.done).code]).toEqual([['/', '/p0'], 0]);
  });
});
