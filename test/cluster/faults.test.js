import { describe, expect, test } from 'vitest';
import { REDIS, startRedis, startWorker, untilSaid } from '../support/redis.js';
import { freePort } from '../support/upload-servers.js';
import { createWorkspace, until } from '../support/workspace.js';
import { jobsIn, serveHub, startCrawl } from './sites.js';

/** A crawl of 21 pages whose one worker is stuck in mid-page. */
async function stuckCrawl() {
  const [redis, site, space] = [await startRedis(), await serveHub(20, { holdFrom: 10 }), createWorkspace()];
  const worker = await startWorker(redis);
  const coordinator = startCrawl(space, site, redis, '--concurrency', '2', '--timeout', '600');
  await until(() => site.held === 2);
  site.isHolding = false;
  return { redis, site, space, worker, coordinator };
}

describe.skipIf(!REDIS)('a queue that meets faults', () => {
  test('three workers, one killed in mid-page, give the bytes of a local crawl', async () => {
    const [redis, site] = [await startRedis(), await serveHub(60, { holdFrom: 20 })];
    const [queued, local] = [createWorkspace(), createWorkspace()];
    const doomed = await startWorker(redis, '--concurrency', '1');
    const coordinator = startCrawl(queued, site, redis, '--timeout', '600');
    await until(() => site.held === 1);
    site.isHolding = false;
    await Promise.all([startWorker(redis), startWorker(redis)]);
    doomed.kill('SIGKILL');
    expect((await coordinator.done).code).toBe(0);
    await local.crawl(site);
    expect(queued.paths()).toHaveLength(61);
    expect(queued.snapshot()).toEqual(local.snapshot());
  });

  test('a worker that cannot reach the site is set aside by name, and costs no page', async () => {
    const [redis, site, space] = [await startRedis(), await serveHub(60), createWorkspace()];
    const blind = await startWorker(redis, '--proxy', `http://127.0.0.1:${await freePort()}`);
    await startWorker(redis);
    const { code, stderr } = await startCrawl(space, site, redis).done;
    expect([code, space.paths().length]).toEqual([0, 61]);
    expect(stderr).toMatch(new RegExp(`process ${blind.pid}, cannot reach the site`));
  });

  test('pages that fail for every worker set none aside', async () => {
    const reset = (request) => void request.socket.destroy();
    const routes = Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`/p${number}`, reset]));
    const [redis, site, space] = [await startRedis(), await serveHub(20, { routes }), createWorkspace()];
    await Promise.all([startWorker(redis), startWorker(redis)]);
    const { stderr } = await startCrawl(space, site, redis).done;
    expect([space.paths().length, stderr.includes('set aside')]).toEqual([16, false]);
  });

  test('with no worker the run says so once, and its wait is no time-out', async () => {
    const [redis, site, space] = [await startRedis(), await serveHub(5), createWorkspace()];
    const coordinator = startCrawl(space, site, redis, '--timeout', '1');
    await untilSaid(coordinator, 'No worker');
    await startWorker(redis);
    const { code, stderr } = await coordinator.done;
    expect([code, stderr.match(/No worker/g).length, space.paths().length]).toEqual([0, 1, 6]);
  });

  test('a Redis that restarts empty loses nothing', async () => {
    const [redis, site, space] = [await startRedis(), await serveHub(30), createWorkspace()];
    await startWorker(redis);
    const coordinator = startCrawl(space, site, redis, '--rate', '20');
    await until(() => site.requests.length > 8);
    await redis.stop();
    await untilSaid(coordinator, 'was lost');
    await redis.start();
    expect((await coordinator.done).code).toBe(0);
    expect(space.paths()).toHaveLength(31);
  });

  test('a coordinator that is killed resumes', async () => {
    const { redis, site, space, coordinator } = await stuckCrawl();
    coordinator.kill('SIGKILL');
    await coordinator.done;
    expect((await startCrawl(space, site, redis).done).code).toBe(0);
    expect(space.paths()).toHaveLength(21);
  });

  test('SIGTERM makes a worker hand back its visits and exit with 0', async () => {
    const { redis, space, worker, coordinator } = await stuckCrawl();
    worker.kill('SIGTERM');
    await startWorker(redis);
    expect([(await worker.done).code, (await coordinator.done).code]).toEqual([0, 0]);
    expect(space.paths()).toHaveLength(21);
  });

  test('both sides can be stopped while Redis is away', async () => {
    const { redis, worker, coordinator } = await stuckCrawl();
    await redis.stop();
    await untilSaid(coordinator, 'was lost');
    worker.kill('SIGTERM');
    coordinator.kill('SIGINT');
    expect([(await worker.done).code, (await coordinator.done).code]).toEqual([0, 130]);
  });

  test('a stopped run takes its job off the queue', async () => {
    const [redis, site] = [await startRedis(), await serveHub(5)];
    const [client, stop] = [redis.connect(), new AbortController()];
    const crawl = createWorkspace().crawl(site, { queue: redis.url, signal: stop.signal });
    await until(async () => (await jobsIn(client)).length > 0);
    stop.abort();
    await expect(crawl).rejects.toMatchObject({ code: 'interrupted' });
    expect(await jobsIn(client)).toEqual([]);
    await expect.poll(async () => (await client.client('LIST')).trim().split('\n')).toHaveLength(1);
  });

  test("a dead coordinator's job is dropped without a request", async () => {
    const [redis, site] = [await startRedis(), await serveHub(5)];
    const [client, coordinator] = [redis.connect(), startCrawl(createWorkspace(), site, redis)];
    await until(async () => (await jobsIn(client)).length > 0);
    coordinator.kill('SIGKILL');
    await startWorker(redis);
    await until(async () => (await jobsIn(client)).length === 0);
    expect(site.asked('/')).toBe(0);
  });
});
