import { describe, expect, test } from 'vitest';
import { moved, numbered, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { crawlRoutes, linking } from './crawl-routes.js';

const chain = (length) =>
  Object.fromEntries(numbered(length, '/r').map((path, i) => [path, moved(i + 1 < length ? `/r${i + 1}` : '/end')]));

describe('redirects', () => {
  test('follows 10 in a row', async () => {
    const { paths, warnings } = await crawlRoutes({ '/': linking('/r0'), ...chain(10), '/end': {} });
    expect([paths, warnings]).toEqual([['/', '/end'], []]);
  });

  test('stops at 11 and names the limit', async () => {
    const { site, warnings } = await crawlRoutes({ '/': linking('/r0'), ...chain(11), '/end': {} });
    expect(site.asked('/end')).toBe(0);
    expect(warnings.join()).toContain('10 redirects');
  });

  test('goes on from a hop that is itself linked', async () => {
    const routes = { '/': linking('/r0', '/a'), '/a': linking('/b'), '/b': linking('/r10'), ...chain(12), '/end': {} };
    expect((await crawlRoutes(routes)).paths).toContain('/end');
  });

  test('asks each URL of a loop once', async () => {
    const loops = { '/a': moved('/b'), '/b': moved('/a'), '/self': moved('/self') };
    const { site, reasons } = await crawlRoutes({ '/': linking('/a', '/self'), ...loops });
    expect(reasons).toEqual({ redirect: 3 });
    expect(Object.keys(loops).map(site.asked)).toEqual([1, 1, 1]);
  });

  test('follows none off the site or past robots.txt', async () => {
    const other = await serveSite({});
    const { site } = await crawlRoutes({
      '/robots.txt': plain('User-agent: *\nDisallow: /private'),
      '/': linking('/out', '/in'),
      '/out': moved(`${other.origin}/x`),
      '/in': moved('/private'),
    });
    expect([other.requests, site.asked('/private')]).toEqual([[], 0]);
  });
});

describe('the seed', () => {
  test('adopts another port of its host, with a notice', async () => {
    const real = await serveSite({ '/': linking('/a'), ...pagesAt('/a') });
    const notices = [];
    const { work } = await crawlRoutes({ '/': moved(real.origin) }, { onNotice: (text) => notices.push(text) });
    expect(work.entries().map(({ loc }) => loc)).toEqual([`${real.origin}/`, `${real.origin}/a`]);
    expect(notices.join()).toContain(real.origin);
  });

  test('stops at another host, and names it', async () => {
    const other = await serveSite(pagesAt('/'));
    const address = other.origin.replace('127.0.0.1', 'localhost');
    await expect(crawlRoutes({ '/': moved('/a'), '/a': moved(address) })).rejects.toThrow(`another host: ${address}`);
    expect(other.requests).toEqual([]);
  });

  test('stops between two origins that point at each other', async () => {
    const first = await serveSite({});
    first.routes['/'] = moved((await serveSite({ '/': moved(first.origin) })).origin);
    await expect(createWorkspace().crawl(first)).rejects.toThrow('back and forth');
  });

  test('stops in a loop', async () => {
    await expect(crawlRoutes({ '/': moved('/a'), '/a': moved('/') })).rejects.toThrow(/redirect|HTTP 301/);
  });
});

describe('cookies', () => {
  const setting = (cookie, location) => ({ status: 302, headers: { location, 'set-cookie': `${cookie}; Path=/` } });
  const pages = { '/': linking('/a', '/b'), ...pagesAt('/a', '/b') };
  const gated = (otherwise) => (request) =>
    request.headers.cookie === 'pass=1' ? pages[request.url] : otherwise(request.url);

  test.each([
    ['redirects to itself', { '*': gated((url) => setting('pass=1', url)) }],
    ['goes by way of /gate', { '*': gated(() => moved('/gate', 302)), '/gate': setting('pass=1', '/') }],
    ['guards an inner page', { ...pages, '/a': gated(() => moved('/gate', 302)), '/gate': setting('pass=1', '/a') }],
    [
      'ends in 403 without it',
      { ...pages, '/': linking('/in', '/b'), '/in': setting('pass=1', '/a'), '/a': gated(() => ({ status: 403 })) },
    ],
    [
      'is shared by two pages',
      { '/': pages['/'], '*': gated(() => moved('/gate', 302)), '/gate': setting('pass=1', '/a') },
    ],
  ])('passes a gate that %s', async (_name, routes) => {
    expect((await crawlRoutes(routes)).paths).toEqual(['/', '/a', '/b']);
  });

  test('gives up on a gate that never opens', async () => {
    const closed = (_request, _response, times) => setting(`try=${times}`, '/a');
    const { site, paths } = await crawlRoutes({ ...pages, '/a': closed });
    expect(paths).toEqual(['/', '/b']);
    expect(site.asked('/a')).toBeLessThan(5);
  });

  test('lets no language switch stick', async () => {
    const { site, paths } = await crawlRoutes({
      '/': { headers: { 'set-cookie': 'seen=1' }, body: linking('/de', '/fr') },
      '/de': setting('lang=de', '/'),
      '/fr': setting('lang=fr', '/a'),
      '/a': linking('/b'),
      '/b': {},
    });
    expect(paths).toEqual(['/', '/a', '/b']);
    expect(site.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  });
});
