import { expect, test } from 'vitest';
import { html, moved, plain } from '../support/site.js';
import { crawlRoutes, linking } from './crawl-routes.js';

const SESSION = '/a?PHPSESSID=1';
const setting = (location, cookie) => ({ status: 302, headers: { location, 'set-cookie': cookie } });
const crawlA = (routes, options) => crawlRoutes({ '/': linking('/a'), ...routes }, options);

test('lists a page that redirects to itself with a tracking parameter, and follows its links', async () => {
  const { paths } = await crawlA({ '/a': moved('/a?utm_source=x', 302), '/a?utm_source=x': linking('/b'), '/b': {} });
  expect(paths).toEqual(['/', '/a', '/b']);
});

test('does so for the seed, and for a parameter of --ignore-param', async () => {
  const routes = { '/': moved('/?ref=1', 302), '/?ref=1': html('Home') };
  expect((await crawlRoutes(routes, { ignoreParam: ['ref'] })).paths).toEqual(['/']);
});

test("sends the redirect's cookie to its target, and to no other page", async () => {
  const { paths, site } = await crawlA({
    '/a': setting(SESSION, 's=1'),
    [SESSION]: ({ headers }) => (headers.cookie === 's=1' ? linking('/b') : { status: 403 }),
    '/b': {},
  });
  expect(paths).toEqual(['/', '/a', '/b']);
  expect(site.requests.find(({ path }) => path === '/b').headers.cookie).toBeUndefined();
});

test('passes a test for cookies that comes back to the bare URL', async () => {
  const gate = ({ headers }) => (headers.cookie === 's=1' ? {} : setting(SESSION, 's=1'));
  expect((await crawlA({ '/a': gate, [SESSION]: moved('/a', 302) })).paths).toEqual(['/', '/a']);
});

test('is a redirect when the target redirects elsewhere', async () => {
  const { paths, reasons } = await crawlA({ '/a': moved(SESSION), [SESSION]: moved('/b'), '/b': {} });
  expect([paths, reasons]).toEqual([['/', '/b'], { redirect: 1 }]);
});

test('lists no real loop, and ends one that adds a new id at each step', async () => {
  let id = 0;
  const { paths, site } = await crawlRoutes({
    '/': linking('/a', '/b'),
    '/b': moved('/b'),
    '*': ({ url }) => (url.startsWith('/a') ? moved(`/a?PHPSESSID=${++id}`) : { status: 404 }),
  });
  expect([paths, id, site.asked('/b')]).toEqual([['/'], 4, 1]);
});

test('does not ask for a target that robots.txt disallows', async () => {
  const robots = plain('User-agent: *\nDisallow: /*?PHPSESSID=');
  const { paths, site } = await crawlA({ '/robots.txt': robots, '/a': moved(SESSION), [SESSION]: {} });
  expect([paths, site.asked(SESSION)]).toEqual([['/'], 0]);
});
