// Each engine's view, the counts that rest on Google's, and the order of causes.
import { expect, test } from 'vitest';
import { html, moved, numbered, pagesAt } from '../support/site.js';
import { alarms, canonical, NOINDEX, page, pageAt, plant, raised, robots, urlset, xml } from './sites.js';
import { article, articlesAt } from './texts.js';

test('a site that is closed to Googlebot has nothing to index, and one cause', async () => {
  const { audit } = await plant({
    links: ['/a', '/x', '/y', '/z'],
    listed: ['/a'],
    ...robots('User-agent: Googlebot\nDisallow: /'),
  });
  const result = await audit();
  expect(pageAt(result, '/a')).toMatchObject({
    indexable: true,
    standing: 'closed',
    wanted: true,
    engines: {
      googlebot: { indexable: false, reason: 'blocked-by-robots' },
      bingbot: { indexable: true, reason: null },
    },
  });
  expect(result.diagnosis).toContain(' 0 can be indexed');
  expect(result.causes.map(({ rule }) => rule).filter((rule) => rule.includes('blocked'))).toEqual([
    'blocked-by-robots',
  ]);
  expect(result.causes[0]).toMatchObject({ title: 'robots.txt closes the whole site', severity: 'error' });
});

test('pages that only sitetrawl may not fetch are unchecked, not closed', async () => {
  const result = await (await plant(robots('User-agent: sitetrawl\nDisallow: /a'))).audit();
  expect([result.diagnosis, pageAt(result, '/a').standing]).toEqual([
    '2 pages found, 1 can be indexed, 0 cannot, 1 not checked',
    'unchecked',
  ]);
});

test('a site-wide noindex is one cause however it is worded, and a noindex on the home page alone is not', async () => {
  const header = { headers: { 'x-robots-tag': 'noindex' } };
  const { site, audit } = await plant({
    listed: ['/a', '/b'],
    '/': page('Home', NOINDEX, '/a', '/b', '/c'),
    '/a': header,
    '/b': header,
    '/c': header,
  });
  expect((await audit()).causes).toMatchObject([{ rule: 'noindex', count: 4, cost: { pages: 4 } }]);
  Object.assign(site.routes, pagesAt('/a', '/b'));
  expect(raised(await audit(), 'noindex')).toEqual(['error noindex /', 'info noindex /c']);
});

test('variants, redirects and action links are not counted as pages', async () => {
  const { audit } = await plant({
    '/a': html(
      '<a href="/edit/a" rel="nofollow">Edit</a> <a href="/a?rev=1">Old</a> <a href="/a?sort=up">Sort</a> <a href="/old">Old</a>',
    ),
    '/a?rev=1': page('A', NOINDEX),
    '/a?sort=up': page('A', canonical('/a')),
    '/old': moved('/a'),
  });
  const { diagnosis, counts } = await audit();
  expect([diagnosis, counts.variants]).toEqual(['2 pages found, 2 can be indexed, 0 cannot', 4]);
});

test('a cause that costs wanted pages comes before a larger one that costs none', async () => {
  const { audit } = await plant({ links: ['/a', ...numbered(5, '/gone')], listed: ['/a'], '/a': page('A', NOINDEX) });
  expect((await audit()).causes.slice(0, 2)).toMatchObject([
    { rule: 'sitemap-noindex', cost: { pages: 1, clicks: 0 } },
    { rule: 'broken-link', count: 5, cost: { pages: 0 } },
  ]);
});

test('not-in-sitemap is grouped by shape, and is info for a kind that the sitemap omits', async () => {
  const links = ['/blog/one', '/blog/two', '/2024/05/', '/2024/06/', '/about'];
  const { causes } = await (await plant({ links, listed: ['/blog/one'], ...pagesAt(...links) })).audit();
  const groups = causes
    .filter(({ rule }) => rule === 'not-in-sitemap')
    .map(({ severity, detail, count }) => `${severity} ${detail}: ${count}`);
  expect(groups.sort()).toEqual([
    'info all URLs like /N/N: 2',
    'warning URLs like /*: 1',
    'warning URLs like /blog/*: 1',
  ]);
});

test('combinations of filters do not hide an orphan', async () => {
  const filtered = page('A', canonical('/a'), '/a?colour=red&size=s');
  const { audit } = await plant({
    listed: ['/a', '/b'],
    '/a': page('A', '', '/a?colour=red'),
    '/a?colour=red': filtered,
    '/b': page('B'),
  });
  expect(alarms(await audit())).toEqual(['warning orphan /b']);
});

test("a sitemap in the seed's folder is read, and the root then needs none", async () => {
  const { site, space } = await plant({
    '/robots.txt': undefined,
    '/sitemap.xml': undefined,
    '/tool/': page('Tool', '', '/tool/a'),
    '/tool/a': page('A'),
    '/tool/sitemap.xml': xml(urlset(['/tool/'])),
  });
  const { stdout } = await space.run('audit', `${site.origin}/tool/`, '--out', space.out, '--json');
  expect(alarms(JSON.parse(stdout)).sort()).toEqual([
    'warning not-in-sitemap /tool/a',
    'warning sitemap-not-declared /tool/sitemap.xml',
  ]);
});

test("a page has the date that the site's sitemap gives it", async () => {
  const dated = (date) => ({ headers: { 'last-modified': date }, body: article('A') });
  const { site, space, audit } = await plant({ '/a': dated('Mon, 01 May 2023 10:00:00 GMT') });
  await space.crawl(site);
  site.routes['/a'] = dated('Thu, 01 Jun 2023 10:00:00 GMT');
  expect(pageAt(await audit(), '/a').lastmod).toBe('2023-05-01T10:00:00Z');
});

test('--compare-as reports what differs for Googlebot, and asks for nothing that Googlebot may not', async () => {
  const forGoogle =
    (special, usual) =>
    ({ headers }) =>
      /Android.*Googlebot/.test(headers['user-agent']) ? special : usual;
  const routes = {
    ...articlesAt('/same', '/closed'),
    '/tagged': forGoogle(article('T', undefined, NOINDEX), article('T')),
    '/moved': forGoogle(moved('/same'), article('M')),
    '/named': forGoogle(article('N', undefined, canonical('/same')), article('N')),
    '/walled': forGoogle({ status: 403 }, article('W')),
    '/bare': forGoogle(article('B', 'Get our app'), article('B')),
  };
  const { site, audit } = await plant({
    links: Object.keys(routes),
    ...routes,
    ...robots('User-agent: Googlebot\nDisallow: /closed'),
  });
  const result = await audit({ compareAs: 'googlebot' });
  const causes = result.causes.filter(({ rule }) => rule === 'differs-for-engine');
  expect(Object.fromEntries(causes.map(({ example, detail }) => [new URL(example).pathname, detail]))).toEqual({
    '/tagged': 'another robots directive',
    '/moved': 'a redirect',
    '/named': 'another canonical',
    '/walled': 'another status',
    '/bare': 'much less content',
  });
  expect([causes[0].evidence, site.asked('/closed')]).toEqual([expect.stringContaining('no proof'), 1]);
  expect((await audit()).sinceLast.fixed).toBe(0);
});
