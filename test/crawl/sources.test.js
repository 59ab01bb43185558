import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { audit, explain } from '../../src/index.ts';
import { anchors, html, moved, numbered, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const xmlOf = (root, item) => (locs) =>
  `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${locs.map((loc) => `<${item}><loc>${loc}</loc></${item}>`).join('')}</${root}>`;
const onSite = (write) => (paths) => write(paths.map((path) => `$origin${path}`));
const [urlset, index] = [onSite(xmlOf('urlset', 'url')), onSite(xmlOf('sitemapindex', 'sitemap'))];
const feed = (paths) =>
  `<rss version="2.0"><channel>${paths.map((path) => `<item><link>$origin${path}</link></item>`).join('')}</channel></rss>`;
const FEED_LINK = '<link rel="alternate" type="application/rss+xml" href="/feed">';
const NOINDEX = '<meta name="robots" content="noindex">';
const home = (...paths) => html(`Home ${anchors(...paths)}`);

async function setUp(routes) {
  const site = await serveSite({ '/': home('/a'), ...pagesAt('/a', '/offer'), ...routes });
  const space = createWorkspace();
  const crawl = async (options) => ({ ...(await space.crawl(site, options)), paths: space.paths() });
  const handMade = (...paths) => space.write('out/sitemap.xml', urlset(paths).replaceAll('$origin', site.origin));
  const publishOwn = () => (site.routes['/sitemap.xml'] = () => space.read('sitemap.xml'));
  const forget = () => rmSync(space.state, { recursive: true });
  return { site, space, crawl, handMade, publishOwn, forget };
}

function skipDays(days) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe('published sitemaps', () => {
  test('an index of XML, gzip and text parts is read, and each URL is judged', async () => {
    const { site, crawl } = await setUp({
      '/robots.txt': plain('Sitemap: $origin/index.xml'),
      '/index.xml': index(['/index.xml', '/1.xml', '/2.xml.gz', '/3.txt', '/4.xml']),
      '/1.xml': urlset(['/offer', '/gone', '/draft']),
      '/2.xml.gz': () => ({ body: gzipSync(urlset(['/b']).replace('$origin', site.origin)) }),
      '/3.txt': plain('$origin/c\n'),
      '/c': html(`About c ${anchors('/d')}`),
      '/draft': html('A draft', NOINDEX),
      ...pagesAt('/b', '/d'),
    });
    expect(await crawl()).toMatchObject({ paths: ['/', '/a', '/b', '/c', '/d', '/offer'], warnings: [] });
    expect(site.asked('/index.xml')).toBe(1);
  });

  test('fromSitemap: false gives links alone, and forgets nothing', async () => {
    const { site, crawl } = await setUp({ '/sitemap.xml': urlset(['/offer']) });
    expect((await crawl({ fromSitemap: false })).paths).toEqual(['/', '/a']);
    expect(site.asked('/sitemap.xml')).toBe(0);
    await crawl();
    delete site.routes['/sitemap.xml'];
    expect((await crawl({ fromSitemap: false })).paths).toEqual(['/', '/a']);
    expect((await crawl()).paths).toEqual(['/', '/a', '/offer']);
  });

  test.each([
    [{ exclude: ['/offer'] }, ['/', '/a', '/b', '/c']],
    [{ include: ['/$', '/offer'] }, ['/', '/offer']],
    [{ maxDepth: 1 }, ['/', '/a']],
    [{ maxDepth: 3 }, ['/', '/a', '/b', '/c', '/offer']],
  ])('its URLs stay within %j', async (options, paths) => {
    const { crawl } = await setUp({
      '/sitemap.xml': urlset(['/offer', '/c']),
      '/a': html(`About a ${anchors('/b')}`),
      '/b': html(`About b ${anchors('/c')}`),
      ...pagesAt('/c'),
    });
    expect((await crawl(options)).paths).toEqual(paths);
  });

  test('a site in a folder may keep its own there', async () => {
    const site = await serveSite({ '/docs/sitemap.xml': urlset(['/docs/a']), ...pagesAt('/docs/', '/docs/a') });
    expect((await createWorkspace().crawl(`${site.origin}/docs/`)).listed).toBe(2);
  });

  test('robots.txt can close /sitemap.xml', async () => {
    const { site, crawl } = await setUp({ '/robots.txt': plain('User-agent: *\nDisallow: /*.xml') });
    await crawl();
    expect(site.asked('/sitemap.xml')).toBe(0);
  });

  const parts = numbered(50, '/part-');
  test.each([
    ['is missing', {}],
    ['answers 503', { '/sitemap.xml': { status: 503 } }],
    ['is a page', { '/sitemap.xml': html('Home') }],
    ['is a line of text', { '/sitemap.xml': plain('Not found') }],
    ['breaks off', { '/sitemap.xml': '<urlset><url><loc>' }],
    ['is declared and answers 500', { '/robots.txt': plain('Sitemap: $origin/map'), '/map': { status: 500 } }],
    ['has 50 missing parts', { '/sitemap.xml': index(parts) }],
  ])('one that %s costs no warning and few requests, and keeps no page', async (_, routes) => {
    const { site, crawl } = await setUp(routes);
    const linksAlone = await createWorkspace().crawl(site, { fromSitemap: false });
    const result = await crawl({ retries: 3 });
    expect(result).toMatchObject({ warnings: [], complete: true });
    expect(result.requests - linksAlone.requests).toBeLessThanOrEqual(6);
    site.routes['/'] = home('/offer');
    expect((await crawl()).paths).toEqual(['/', '/offer']);
  });

  test('one that was read before is a source that is down, for a week', async () => {
    const { site, crawl } = await setUp({ '/sitemap.xml': urlset(['/offer']) });
    await crawl();
    site.routes['/sitemap.xml'] = { status: 503 };
    const paths = ['/', '/a', '/offer'];
    expect(await crawl()).toMatchObject({ paths, complete: false, warnings: [expect.stringContaining('HTTP 503')] });
    skipDays(8);
    await crawl();
    expect(await crawl()).toMatchObject({ paths, complete: true, warnings: [] });
  });

  test('a page is new when it joins a known sitemap, and not when a sitemap first appears', async () => {
    const { site, space, crawl } = await setUp(pagesAt('/new'));
    await crawl();
    site.routes['/sitemap.xml'] = urlset(['/offer']);
    await crawl();
    site.routes['/sitemap.xml'] = urlset(['/offer', '/new']);
    await crawl();
    expect(space.entries().flatMap(({ loc, lastmod }) => (lastmod ? loc : []))).toEqual([`${site.origin}/new`]);
  });

  test('no secret goes along a robots.txt redirect or to a foreign sitemap', async () => {
    const other = await serveSite({
      '/robots.txt': plain('Sitemap: $origin/map.xml'),
      '/map.xml': () => xmlOf('urlset', 'url')([`${site.origin}/a`, '$origin/foreign']),
    });
    const away = moved(`${other.origin}/robots.txt`);
    away.headers['set-cookie'] = 'gate=1';
    const site = await serveSite({ '/robots.txt': away, ...pagesAt('/', '/a') });
    const options = { auth: 'user:secret', header: ['X-Token: secret', 'Cookie: id=secret'] };
    expect((await createWorkspace().crawl(site, options)).listed).toBe(2);
    const secretsIn = ({ path, headers }) => [
      path,
      ['authorization', 'x-token', 'cookie'].filter((name) => name in headers).length,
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
});

describe('a sitemap that we replace', () => {
  test.each([
    ['with the state', () => {}],
    ['with no state', ({ forget }) => forget()],
    [
      'with no state and an empty folder',
      ({ site, space, forget }) => {
        site.routes['/sitemap.xml'] = space.read('sitemap.xml');
        forget();
        rmSync(space.out, { recursive: true });
      },
    ],
  ])('keeps its unlinked pages, and ours keeps no others, %s', async (_, between) => {
    const made = await setUp({ '/': home('/a', '/b'), '/old': moved('/new'), ...pagesAt('/b', '/new') });
    made.handMade('/', '/offer', '/old');
    await made.crawl();
    made.publishOwn();
    made.site.routes['/'] = home('/a');
    for (let night = 0; night < 2; night++) {
      between(made);
      expect((await made.crawl()).paths).toEqual(['/', '/a', '/new', '/offer']);
    }
  });

  test('keeps a page that it named after the links to it have gone', async () => {
    const { site, crawl, handMade } = await setUp({ '/': home('/a', '/offer') });
    handMade('/offer');
    await crawl();
    site.routes['/'] = home('/a');
    expect(await crawl()).toMatchObject({ paths: ['/', '/a', '/offer'], warnings: [] });
  });

  test('keeps the pages that it spells with another scheme', async () => {
    const { site, space, crawl } = await setUp();
    space.write('out/sitemap.xml', urlset(['/offer']).replace('$origin', site.origin.replace('http:', 'https:')));
    expect((await crawl()).paths).toEqual(['/', '/a', '/offer']);
  });

  test('has a page back after a bad deploy, and stops asking for one that has long gone', async () => {
    const { site, crawl, handMade } = await setUp(pagesAt('/gone'));
    handMade('/offer', '/gone');
    await crawl();
    Object.assign(site.routes, { '/offer': { status: 404 }, '/gone': { status: 404 } });
    expect((await crawl()).paths).toEqual(['/', '/a']);
    Object.assign(site.routes, pagesAt('/offer'));
    skipDays(31);
    expect((await crawl()).paths).toEqual(['/', '/a', '/offer']);
    const asked = site.asked('/gone');
    expect((await crawl()).paths).toContain('/offer');
    expect(site.asked('/gone')).toBe(asked);
  });

  test.each([
    [{ gzip: true }, 'sitemap.xml.gz'],
    [{ maxUrlsPerFile: 1 }, 'sitemap.xml'],
    [{ section: ['all=/'] }, 'sitemap.xml'],
    [{ format: 'txt', maxUrlsPerFile: 1 }, 'sitemap-txt-index.xml'],
  ])('is known as ours with no state under %j', async (options, name) => {
    const { site, space, forget } = await setUp({ '/': home('/a', '/offer') });
    await space.crawl(site, options);
    site.routes['/robots.txt'] = plain(`Sitemap: $origin/${name}`);
    site.routes['*'] = ({ url }) =>
      url.startsWith('/sitemap') ? { body: readFileSync(join(space.out, url)) } : { status: 404 };
    site.routes['/'] = home('/a');
    forget();
    expect(await space.crawl(site, options)).toMatchObject({ listed: 2, removed: 1 });
  });

  test('is known as ours by the state, when it is one text file', async () => {
    const { site, space } = await setUp({ '/': home('/a', '/offer') });
    await space.crawl(site, { format: 'txt' });
    site.routes['/robots.txt'] = plain('Sitemap: $origin/sitemap.txt');
    Object.assign(site.routes, { '/sitemap.txt': plain(space.read('sitemap.txt')), '/': home('/a') });
    expect(await space.crawl(site, { format: 'txt' })).toMatchObject({ listed: 2, removed: 1 });
  });
});

describe('feeds and WordPress', () => {
  test('a post stays after it has scrolled off the feed', async () => {
    const { site, crawl } = await setUp({ '/': html(`Home ${anchors('/a')}`, FEED_LINK), '/feed': feed(['/offer']) });
    expect((await crawl()).paths).toEqual(['/', '/a', '/offer']);
    site.routes['/feed'] = feed(['/a']);
    expect(await crawl()).toMatchObject({ paths: ['/', '/a', '/offer'], warnings: [] });
  });

  test("WordPress's unlinked pages are listed, and stay while its API is closed", async () => {
    const list = JSON.stringify([{ link: '$origin/offer', modified_gmt: '2021-03-04T05:06:07' }]);
    const { site, space, crawl } = await setUp({
      '/': html(`Home ${anchors('/a')}`, '<link rel="https://api.w.org/" href="/wp-json/">'),
      '*': ({ url }) => (url.startsWith('/wp-json/') ? plain(url.includes('/pages') ? list : '[]') : { status: 404 }),
    });
    await crawl();
    expect(space.entries().at(-1)).toEqual({ loc: `${site.origin}/offer`, lastmod: '2021-03-04T05:06:07Z' });
    delete site.routes['*'];
    expect((await crawl()).paths).toEqual(['/', '/a', '/offer']);
  });
});

test('explain and the audit say how each page was found, and call the unlinked ones orphans', async () => {
  const { site, space, crawl, handMade } = await setUp({
    '/': html(`Home ${anchors('/a')}`, FEED_LINK),
    '/sitemap.xml': urlset(['/', '/offer']),
    '/feed': feed(['/post']),
    ...pagesAt('/post', '/thanks'),
  });
  handMade('/thanks');
  await crawl();
  const expected = { '/': 'seed', '/a': 'link', '/offer': 'sitemap', '/post': 'feed', '/thanks': 'earlier-sitemap' };
  const options = { state: space.state, env: space.env };
  for (const [path, foundBy] of Object.entries(expected))
    expect(await explain(site.origin + path, options)).toMatchObject({ indexable: true, foundBy });
  const { stdout } = await space.run('explain', `${site.origin}/post`, '--state', space.state);
  expect(stdout).toContain("no link leads to it; it was found in the site's feed");

  const { pages, findings } = await audit(site.origin, { ...options, out: join(space.folder, 'report') });
  const pathOf = ({ url }) => url.slice(site.origin.length);
  expect(Object.fromEntries(pages.map((page) => [pathOf(page), page.foundBy]))).toEqual(expected);
  expect(
    findings
      .filter(({ rule }) => rule === 'orphan')
      .map(pathOf)
      .sort(),
  ).toEqual(['/offer', '/post', '/thanks']);
});
