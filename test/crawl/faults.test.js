import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { numbered, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { crawlRoutes, linking } from './crawl-routes.js';

test('retries transient errors at once, a refusal only at the end, and a missing page never', async () => {
  const paths = ['/408', '/429', '/500', '/503', '/reset', '/403', '/404'];
  const failOnce = ({ url, socket }, _response, times) => {
    if (!paths.includes(url)) return { status: 404 };
    if (times > 1 && url !== '/403') return {};
    return url === '/reset' ? void socket.destroy() : { status: Number(url.slice(1)) };
  };
  const { site } = await crawlRoutes({ '/': linking(...paths), '*': failOnce }, { retries: 2 });
  expect(paths.map(site.asked)).toEqual([2, 2, 2, 2, 2, 2, 1]);
});

test.each(['86400', '9'.repeat(400), 'Fri, 01 Jan 2100 00:00:00 GMT'])(
  'does not wait out a huge Retry-After (%#)',
  async (value) => {
    const busy = { status: 503, headers: { 'retry-after': value } };
    const { site, paths, reasons } = await crawlRoutes(
      { '/': linking('/a', '/b'), '/a': busy, '/b': {} },
      { retries: 2 },
    );
    expect([paths, reasons, site.asked('/a')]).toEqual([['/', '/b'], { 'not-checked': 1 }, 1]);
  },
);

test('stops asking a site that goes down, and keeps its sitemap', async () => {
  const { site, work, paths } = await crawlRoutes({ '/': linking(...numbered(600, '/p')), '*': {} });
  site.requests.length = 0;
  for (const [path, route] of Object.entries(site.routes))
    site.routes[path] = () => (site.requests.length > 20 ? { status: 502 } : route);
  const result = await work.crawl(site);
  expect(result).toMatchObject({ complete: false, removed: 0 });
  expect(site.requests.length).toBeLessThan(100);
  expect(work.paths()).toEqual(paths);
});

test('takes one broken section for no outage', async () => {
  const routes = { '/': linking(...numbered(100, '/broken'), '/ok'), '/ok': linking('/z'), '/z': {} };
  expect((await crawlRoutes({ ...routes, '*': { status: 500 } })).paths).toEqual(['/', '/ok', '/z']);
});

test.each([
  ['a request', () => undefined],
  ['a Retry-After pause', () => ({ status: 429, headers: { 'retry-after': '110' } })],
])('stops on a signal during %s, and resumes', async (_name, route) => {
  const [work, stop] = [createWorkspace(), new AbortController()];
  const stalling = () => {
    setTimeout(() => stop.abort(), 100);
    return route();
  };
  const site = await serveSite({ '/': linking('/a'), '/a': linking('/b'), '/b': stalling });
  await expect(work.crawl(site, { signal: stop.signal, retries: 3, timeout: 600 })).rejects.toMatchObject({
    code: 'interrupted',
  });
  expect(existsSync(`${work.out}/sitemap.xml`)).toBe(false);
  site.routes['/b'] = {};
  expect([(await work.crawl(site)).listed, site.asked('/a')]).toEqual([3, 1]);
});

test('makes no request under a signal that has fired', async () => {
  const site = await serveSite({});
  await expect(createWorkspace().crawl(site, { signal: AbortSignal.abort() })).rejects.toThrow('Stopped');
  expect(site.requests).toEqual([]);
});
