import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { moved, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { crawlRoutes, linking } from './crawl-routes.js';

const xmlOf = (root, item) => (locs) =>
  `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${locs.map((loc) => `<${item}><loc>${loc}</loc></${item}>`).join('')}</${root}>`;
const [urlset, index] = [xmlOf('urlset', 'url'), xmlOf('sitemapindex', 'sitemap')];

test('reads an index of XML, gzip and text parts, and warns of a missing one', async () => {
  const site = await serveSite({
    '/robots.txt': plain('Sitemap: $origin/index.xml'),
    '/index.xml': index(['/index.xml', '/1.xml', '/2.xml.gz', '/3.txt', '/4.xml'].map((path) => `$origin${path}`)),
    '/1.xml': urlset(['$origin/a', '$origin/gone']),
    '/2.xml.gz': () => ({ body: gzipSync(urlset([`${site.origin}/b`])) }),
    '/3.txt': plain('$origin/c\n'),
    '/c': linking('/d'),
    ...pagesAt('/', '/a', '/b', '/d'),
  });
  const work = createWorkspace();
  const { warnings } = await work.crawl(site, { fromSitemap: true });
  expect(work.paths()).toEqual(['/', '/a', '/b', '/c', '/d']);
  expect(warnings.join()).toContain('/4.xml: HTTP 404');
  expect(site.asked('/index.xml')).toBe(1);
});

test('falls back on /sitemap.xml, and only when asked to', async () => {
  const routes = { '/sitemap.xml': urlset(['$origin/a']), ...pagesAt('/', '/a') };
  expect((await crawlRoutes(routes, { fromSitemap: true })).paths).toEqual(['/', '/a']);
  expect((await crawlRoutes(routes)).paths).toEqual(['/']);
});

test('sends no secret along a robots.txt redirect or to a foreign sitemap', async () => {
  const other = await serveSite({
    '/robots.txt': plain('Sitemap: $origin/map.xml'),
    '/map.xml': () => urlset([`${site.origin}/a`, '$origin/foreign']),
  });
  const away = moved(`${other.origin}/robots.txt`);
  away.headers['set-cookie'] = 'gate=1';
  const site = await serveSite({ '/robots.txt': away, ...pagesAt('/', '/a') });
  const options = { fromSitemap: true, auth: 'user:secret', header: ['X-Token: secret', 'Cookie: id=secret'] };
  expect((await createWorkspace().crawl(site, options)).listed).toBe(2);
  const secretsIn = ({ path, headers }) => [
    path,
    ['authorization', 'x-token', 'cookie'].filter((n) => n in headers).length,
  ];
  expect(site.requests.map(secretsIn)).toEqual([
    ['/robots.txt', 3],
    ['/', 3],
    ['/a', 3],
    [expect.stringContaining('no-such-page'), 3],
  ]);
  expect(other.requests.map(secretsIn)).toEqual([
    ['/robots.txt', 0],
    ['/map.xml', 0],
  ]);
});
