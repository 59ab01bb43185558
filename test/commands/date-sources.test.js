// Dates that take a crawl to find: feeds, WordPress's API, and pages that are new.
import { expect, test } from 'vitest';
import { linkedSite, setDate, tagged } from '../support/nights.js';
import { article, articlesAt } from '../support/prose.js';
import { anchors, html, plain } from '../support/site.js';

const xml = (body) => ({ headers: { 'content-type': 'application/xml' }, body });
const FEED_LINK = '<link rel="alternate" type="application/atom+xml" href="/feed">';
const atom = (dates) =>
  xml(
    `<feed xmlns="http://www.w3.org/2005/Atom">${Object.entries(dates)
      .map(([path, date]) => `<entry><link href="$origin${path}"/><updated>${date}</updated></entry>`)
      .join('')}</feed>`,
  );
const rss = (path, date) =>
  xml(`<rss version="2.0"><channel><item><link>$origin${path}</link><pubDate>${date}</pubDate></item></channel></rss>`);
const [EARLY, LATE] = ['2021-05-06T07:08:09Z', '2022-05-06T07:08:09Z'];
const withHome = (head, routes) =>
  linkedSite(['/a', '/b', '/c'], { '/': tagged(html(anchors('/a', '/b', '/c'), head)), ...routes });

test.each([
  ['an Atom feed', atom({ '/a': EARLY }), EARLY],
  ['an RSS feed', rss('/a', new Date(EARLY).toUTCString()), EARLY],
  ['a feed of comments', atom({ '/a#comment-1': EARLY }), undefined],
  ['a feed that gives the time of its build', atom({ '/a': EARLY, '/b': EARLY, '/c': EARLY }), undefined],
  ['a feed that fails', { status: 500 }, undefined],
  ['a feed that is no feed', html('Hello'), undefined],
])('the date from %s', async (_, feed, expected) => {
  const { crawl, lastmodOf } = await withHome(FEED_LINK, { '/feed': feed });
  expect(await crawl()).toMatchObject({ complete: true, warnings: [], listed: 4 });
  expect(lastmodOf('/a')).toBe(expected);
});

test.each([
  ['robots.txt', { '/robots.txt': plain('User-agent: *\nDisallow: /feed') }, {}],
  ['--exclude', {}, { exclude: ['/feed'] }],
  ['--lastmod none with --no-from-sitemap', {}, { lastmod: 'none', fromSitemap: false }],
])('%s keeps a feed from being asked for', async (_, routes, options) => {
  const { site, crawl } = await withHome(FEED_LINK, { '/feed': atom({ '/a': EARLY }), ...routes });
  await crawl(options);
  expect(site.asked('/feed')).toBe(0);
});

test('a feed is still read when the page that names it answers 304', async () => {
  const { site, crawl, lastmodOf } = await withHome(FEED_LINK, { '/feed': atom({ '/a': EARLY }) });
  await crawl();
  Object.assign(site.routes, { '/a': article('edited'), '/feed': atom({ '/a': LATE }) });
  await crawl();
  expect(lastmodOf('/a')).toBe(LATE);
});

test.each(['/wp-json/', '/index.php?rest_route=/'])("WordPress's list at %s is read page by page", async (root) => {
  const list = (path, link) => ({
    headers: { 'content-type': 'application/json', link },
    body: JSON.stringify([{ link: `$origin${path}`, modified_gmt: EARLY.slice(0, -1) }, null]),
  });
  const api = ({ url }) => {
    if (!url.startsWith(`${root}wp/v2/`) || url.split('?').length !== 2) return { status: 404 };
    if (url.includes('/pages')) return list('/c');
    return url.endsWith('&page=2') ? list('/b') : list('/a', `<$origin${url}&page=2>; rel="next"`);
  };
  const { crawl, lastmodOf } = await withHome(`<link rel="https://api.w.org/" href="${root}">`, { '*': api });
  await crawl();
  expect(['/a', '/b', '/c'].map(lastmodOf)).toEqual([EARLY, EARLY, EARLY]);
});

test('a feed over the limit is named, and its first items still count', async () => {
  const feed = atom({ '/a': EARLY }).body.replace('</feed>', `${`<!-- ${'x'.repeat(1000)} -->`.repeat(11_000)}</feed>`);
  const { site, space, lastmodOf } = await withHome(FEED_LINK, { '/feed': xml(feed) });
  const { stderr } = await space.run(site.origin, '--out', space.out, '--state', space.state);
  expect(stderr).toMatch(/feed is over the limit of 10 MiB/);
  expect(lastmodOf('/a')).toBe(EARLY);
});

test('when the API is closed, the feed is read', async () => {
  const head = `<link rel="https://api.w.org/" href="/wp-json/">${FEED_LINK}`;
  const { crawl, lastmodOf } = await withHome(head, { '*': { status: 401 }, '/feed': atom({ '/a': EARLY }) });
  expect((await crawl()).warnings).toEqual([]);
  expect(lastmodOf('/a')).toBe(EARLY);
});

test('a new page, and the new pages behind it, are dated when first seen', async () => {
  const { site, crawl, lastmodOf } = await linkedSite(['/a', '/private'], { '/private': { status: 403 } });
  setDate('2024-05-01T03:00:00Z');
  await crawl({ exclude: ['/admin'] });
  Object.assign(site.routes, {
    '/a': article('a', anchors('/new')),
    '/new': article('new', anchors('/leaf')),
    ...articlesAt('/leaf'),
  });
  setDate('2024-05-02T03:00:00Z');
  await crawl({ exclude: ['/admin'] });
  expect(['/new', '/leaf'].map(lastmodOf)).toEqual(['2024-05-02T03:00:00Z', '2024-05-02T03:00:00Z']);
});

test.each([
  ['a filter', {}, { exclude: ['/hub'] }],
  ['a depth limit', {}, { maxDepth: 1 }],
  ['a page limit', {}, { maxPages: 1 }],
  ['robots.txt', { '/robots.txt': plain('User-agent: *\nDisallow: /hub') }, {}],
  ['an outage', { '/hub': { status: 503 } }, {}],
  ['nofollow', { '/': html('<a rel="nofollow" href="/hub">hub</a>') }, {}],
])('pages that %s hid are not new', async (_, routes, options) => {
  const { site, crawl, lastmodOf } = await linkedSite(['/hub'], {
    '/hub': html(anchors('/leaf')),
    ...articlesAt('/leaf'),
  });
  const open = site.routes;
  site.routes = { ...open, ...routes };
  await crawl(options);
  site.routes = open;
  await crawl();
  expect(['/hub', '/leaf'].map(lastmodOf)).toEqual([undefined, undefined]);
});

test('under --from-sitemap the published dates are kept, and the pages that it finds are not new', async () => {
  const urls = `<url><loc>$origin/a</loc><lastmod>2020-01-01</lastmod></url><url><loc>$origin/orphan</loc></url>`;
  const sitemap = xml(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls}</urlset>`);
  const { crawl, lastmodOf } = await linkedSite(['/a'], { '/sitemap.xml': sitemap, ...articlesAt('/orphan') });
  await crawl();
  await crawl({ fromSitemap: true });
  expect(['/a', '/orphan'].map(lastmodOf)).toEqual(['2020-01-01', undefined]);
});

test('the summary names a few changes, and advises serving the sitemap only until robots.txt names it', async () => {
  const { site, space } = await linkedSite(['/a', '/b']);
  const run = async () => (await space.run(site.origin, '--out', space.out, '--state', space.state)).stdout;
  expect(await run()).toMatch(/6 requests, \d+ kB.*Next: serve/s);
  Object.assign(site.routes, { '/a': article('edited'), '/robots.txt': plain('Sitemap: $origin/sitemap.xml') });
  const later = await run();
  expect(later).toContain(`Changed:\n  ${site.origin}/a`);
  expect(later).not.toContain('Next:');
});

test('WordPress dates a scheduled post by its publication, a product too, and not its page of posts', async () => {
  const head = '<link rel="https://api.w.org/" href="$origin/wp-json/">';
  const record = (path, date_gmt, modified_gmt) => [{ link: `$origin${path}`, date_gmt, modified_gmt }];
  const lists = {
    posts: record('/planned/', '2024-05-21T08:00:00', '2024-05-01T10:00:00'),
    pages: record('/blog/', '2020-01-01T00:00:00', '2020-01-01T00:00:00'),
    product: record('/mug/', '2023-01-01T10:00:00', '2024-02-02T10:00:00'),
  };
  const api = ({ url }) => {
    const { pathname, searchParams } = new URL(url, 'http://site');
    const name = pathname.split('/').at(-1);
    if (name === 'types') return JSON.stringify({ product: { rest_base: 'product', rest_namespace: 'wp/v2' } });
    return lists[name] ? JSON.stringify(lists[name], searchParams.get('_fields').split(',')) : { status: 404 };
  };
  const paths = ['/planned/', '/mug/', '/blog/'];
  const routes = Object.fromEntries(paths.map((path) => [path, article(path, '', head)]));
  routes['/blog/'] = routes['/blog/'].replace('<body', '<body class="blog wp-embed-responsive"');
  const { crawl, lastmodOf } = await linkedSite(paths, { ...routes, '*': api });
  await crawl();
  expect(paths.map(lastmodOf)).toEqual(['2024-05-21T08:00:00Z', '2024-02-02T10:00:00Z', undefined]);
});
