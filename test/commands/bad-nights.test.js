// Answers that are not the page, and links that go missing for a night.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linkedSite, setDate, tagged } from '../support/nights.js';
import { article, articlesAt, prose } from '../support/prose.js';
import { anchors, html, moved, numbered, serveSite } from '../support/site.js';

const POSTS = ['/post', '/post/comments'];
const NOFOLLOW = '<meta name="robots" content="nofollow">';
const hub = (head) => article('hub', anchors('/post'), head);
const blog = (routes) =>
  linkedSite(['/hub', ...numbered(9, '/p')], {
    '/hub': hub(),
    '/post': article('post', anchors('/post/comments')),
    ...articlesAt('/post/comments'),
    ...routes,
  });
const postsIn = (space) => space.paths().filter((path) => POSTS.includes(path));
const reasons = ({ changes }) => changes.removed.map(({ url, reason }) => `${new URL(url).pathname} ${reason}`);

test('a page that no link leads to any more is asked for once, and leaves with its true reason', async () => {
  const gone = ['/deleted', '/renamed', '/still-there'];
  const { site, crawl } = await linkedSite([...gone, ...numbered(9, '/p')]);
  await crawl();
  Object.assign(site.routes, {
    '/': html(anchors(...numbered(9, '/p'))),
    '/deleted': { status: 404 },
    '/renamed': moved('/p0'),
  });
  const result = await crawl();
  expect(reasons(result)).toEqual(['/deleted not-found', '/renamed redirect', '/still-there unlinked']);
  expect(result.warnings).toEqual([expect.stringMatching(/1 page that can still be indexed.*\/still-there/)]);
  expect((await crawl()).warnings).toEqual([]);
  expect(gone.map(site.asked)).toEqual([2, 2, 2]);
});

test('a page that leaves as unlinked does not take its linked copy with it', async () => {
  const { site, space, crawl } = await linkedSite(['/a'], { '/a': article('a'), '/a/': article('a') });
  await crawl();
  site.routes['/'] = html(anchors('/a/'));
  await crawl();
  expect(space.paths()).toEqual(['/', '/a/']);
});

test('pages behind a hub that turns nofollow stay for 7 days, unless they have gone', async () => {
  const { site, space, crawl } = await blog();
  const night = (day) => {
    setDate(`2024-05-${day}`);
    return crawl();
  };
  await night('01');
  site.routes['/hub'] = hub(NOFOLLOW);
  for (const day of ['02', '03', '09']) {
    expect((await night(day)).warnings).toEqual([
      expect.stringMatching(/2 listed pages.*\/hub, which says .*nofollow/),
    ]);
    expect(postsIn(space)).toEqual(POSTS);
  }
  expect(reasons(await night('10'))).toEqual(POSTS.map((path) => `${path} nofollow-only`));

  site.routes['/hub'] = hub();
  await night('11');
  Object.assign(site.routes, { '/hub': hub(NOFOLLOW), '/post': { status: 410 } });
  expect(reasons(await night('12'))).toEqual(['/post not-found']);
});

test('a single link that turns nofollow is meant, and its page leaves at once', async () => {
  const { site, crawl } = await blog();
  await crawl();
  site.routes['/hub'] = article('hub', '<a rel="nofollow" href="/post">post</a>');
  expect(reasons(await crawl())).toEqual(['/post nofollow-only', '/post/comments unlinked']);
});

test("with no state, the old sitemap's pages behind a hub that is down stay, night after night", async () => {
  const { site, space, crawl } = await blog();
  await crawl();
  const before = space.snapshot();
  rmSync(space.state, { recursive: true });
  site.routes['/hub'] = { status: 503 };
  for (let night = 0; night < 5; night++) expect(await crawl()).toMatchObject({ removed: 0, complete: false });
  site.routes['/hub'] = hub();
  expect(await crawl()).toMatchObject({ added: 0, changed: 0, removed: 0, warnings: [] });
  expect(space.snapshot()).toEqual(before);
});

test.each([
  [{ status: 503 }, false],
  [{ headers: { 'content-type': 'application/xml' }, body: '<urlset><url><loc>' }, false],
  [{ status: 404 }, true],
])('the pages of a sitemap stay while it answers %j', async (route, complete) => {
  const listing = (...paths) => ({
    headers: { 'content-type': 'text/plain' },
    body: paths.map((path) => `$origin${path}\n`).join(''),
  });
  const { site, space, crawl } = await linkedSite(['/a'], {
    '/sitemap.xml': listing('/orphan'),
    ...articlesAt('/orphan'),
  });
  await crawl();
  site.routes['/sitemap.xml'] = route;
  expect(await crawl()).toMatchObject({ removed: 0, complete });
  site.routes['/sitemap.xml'] = listing('/a');
  expect(await crawl()).toMatchObject({ complete: true, warnings: [] });
  expect(space.paths()).toEqual(['/', '/a', '/orphan']);
});

test('a page that stops short keeps its entry, date and links for 7 days, and is then taken as it is', async () => {
  const { site, space, crawl } = await blog();
  const night = (day) => {
    setDate(`2024-05-${day}`);
    return crawl();
  };
  await night('01');
  const before = space.snapshot();
  site.routes['/hub'] = hub().replace(/<p>.*/s, '<p>There has been a critical error.');
  for (const day of ['02', '09']) expect((await night(day)).warnings).toEqual([expect.stringContaining('stops short')]);
  expect(space.snapshot()).toEqual(before);
  expect((await night('10')).changes.changed).toEqual([`${site.origin}/hub`]);
});

test.each([
  ['a minifier drops its last end tags', article('a'), article('a').replace('</body></html>', ''), 0],
  ['it never had them', `<title>a</title><p>${prose(1)}`, `<title>a</title><p>${prose(2)}`, 1],
])('a page does not stop short when %s', async (_, first, second, changed) => {
  const { site, crawl } = await linkedSite(['/a'], { '/a': first });
  await crawl();
  site.routes['/a'] = second;
  expect(await crawl()).toMatchObject({ warnings: [], changed });
});

test.each([true, false])(
  'the guard holds when the seed is sent to another port (state kept: %s)',
  async (keepsState) => {
    const { site, space, crawl } = await blog();
    await crawl();
    if (!keepsState) rmSync(space.state, { recursive: true });
    const pages = site.routes;
    const other = await serveSite({ '*': html('Back soon') });
    site.routes = { '*': ({ url }) => moved(other.origin + url, 302) };
    await expect(crawl()).rejects.toMatchObject({ code: 'held-back' });
    other.routes = pages;
    expect((await crawl()).listed).toBe(13);
  },
);

test('a seed that leads only to a login page gets a warning', async () => {
  const form = html(
    '<h1>Log in</h1><form><input name="user"><input type="password" name="password"></form>',
    '',
    'Log in',
  );
  const { crawl } = await linkedSite([], { '/': moved('/login', 302), '/login': form });
  expect((await crawl()).warnings).toContainEqual(expect.stringMatching(/login page, \S+\/login.*--header/));
});

const oops = (path = '') => html(`<h1>Hmm</h1><p>We have nothing at ${path}</p>`, '', 'Hmm');

// biome-ignore format: one case to a line
test.each([
  ['a page titled as an error', { '/x': html('<h1>Page not found</h1>', '', '404'), '/y': article('y'), '/z': article('z') }, ['/y', '/z']],
  ['the home page for any URL', { '/': undefined, '*': html(anchors('/x', '/y', '/z')), '/y': article('y') }, ['/y']],
  ['one error page for any URL', { '*': oops() }, []],
  ['an error page that prints the URL', { '*': ({ url }) => oops(url) }, []],
  ['an error page with a language switch', { '*': html(`<h1>Hmm</h1>${anchors('/', '?lang=de')}`, '', 'Hmm') }, []],
  ['a section that takes any path', { '/': html(anchors('/x')), '*': html(`Shoes ${anchors('/x?size=1')}`) }, ['/x']],
  ['a real page for any URL', { '*': ({ url }) => html(`<p>${prose(url)}</p>`, '', 'Item') }, ['/x', '/y', '/z']],
  ['the same bytes with and without .html', { '/': html(anchors('/x', '/x.html', '/y.html')), '/x': article(1), '/x.html': article(1), '/y.html': article(1) }, ['/x', '/y.html']],
])('of a site with %s, only real pages are listed', async (_, routes, listed) => {
  const { space, crawl } = await linkedSite([], { '/': html(anchors('/x', '/y', '/z')), ...routes });
  await crawl();
  expect(space.paths()).toEqual(['/', ...listed]);
});

test('soft 404s stay out on a night when the probe fails', async () => {
  const { site, crawl } = await linkedSite([], { '/': html(anchors('/x', '/y')), '*': oops() });
  await crawl();
  Object.assign(site.routes, { '/x': oops(), '/y': oops(), '*': { status: 503 } });
  expect(await crawl()).toMatchObject({ added: 0, warnings: [] });
});

test('a 304 that hides a rollback is seen through within 30 days, on different nights for different pages', async () => {
  const paths = numbered(30, '/p');
  const stuck = (text) =>
    Object.fromEntries(paths.map((path) => [path, { ...tagged('x'), body: article(path + text) }]));
  const { site, crawl } = await linkedSite(paths, stuck('new'));
  setDate('2024-05-01');
  await crawl();
  Object.assign(site.routes, stuck('old'));
  const changed = [];
  for (let day = 2; day <= 30; day += 2) {
    setDate(Date.UTC(2024, 4, 1 + day));
    changed.push((await crawl()).changed);
  }
  expect([changed.reduce((sum, count) => sum + count), Math.max(...changed)]).toEqual([30, 4]);
});

test('a page that hangs for longer than --max-time does not keep the runs from ending', async () => {
  const { crawl } = await linkedSite(['/a', '/hangs'], { '/hangs': () => {} });
  let result;
  for (let run = 0; run < 8 && !result?.listed; run++) result = await crawl({ maxTime: 1, retries: 1 });
  expect(result).toMatchObject({ listed: 2, warnings: [expect.stringContaining('/hangs')] });
});

test('a cap that is hit is named', async () => {
  const alternates = numbered(301, '/l').map(
    (href) => `<link rel="alternate" hreflang="en" href="https://other.test${href}">`,
  );
  const { crawl } = await linkedSite(['/a'], { '/a': html('A', alternates.join('')) });
  expect((await crawl({ hreflang: true })).warnings).toEqual([expect.stringMatching(/300 hreflang alternates.*\/a/)]);
});

test('with no state, a hub that is down and hides much of the site holds the run back', async () => {
  const posts = numbered(20, '/post');
  const { site, space, crawl } = await blog({ '/hub': article('hub', anchors(...posts)), ...articlesAt(...posts) });
  await crawl();
  const before = space.snapshot();
  rmSync(space.state, { recursive: true });
  site.routes['/hub'] = { status: 503 };
  await expect(crawl()).rejects.toThrow(/no link led to 20 of the sitemap's 31 URLs.*linked from \S+\/hub/s);
  expect(space.snapshot()).toEqual(before);
  expect(await crawl({ force: true })).toMatchObject({ listed: 31, removed: 0 });
});

test('a page that turns into an empty reply of another type keeps its entry, and an empty file is no fault', async () => {
  const empty = { headers: { 'content-type': 'text/plain' }, body: '' };
  const { site, space, crawl } = await blog({ '/p0': article('p0', anchors('/empty.txt')), '/empty.txt': empty });
  expect(await crawl()).toMatchObject({ complete: true });
  site.routes['/hub'] = empty;
  expect(await crawl()).toMatchObject({ removed: 0, complete: false });
  expect(postsIn(space)).toEqual(POSTS);
});
