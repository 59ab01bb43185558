import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linkedSite, setDate, tagged } from '../support/nights.js';
import { anchors, html, pagesAt, plain } from '../support/site.js';

const DATED = { 'last-modified': 'Mon, 04 Mar 2019 05:06:07 GMT' };
const statusOf = (site, path) => site.requests.findLast((each) => each.path === path).status;
const hubSite = (...paths) =>
  linkedSite(['/hub'], { '/hub': tagged(html(anchors(...paths)), DATED), ...pagesAt(...paths) });

test('an unchanged site answers 304 and gives the same bytes', async () => {
  const { site, space, crawl } = await hubSite('/a');
  site.routes['/a'] = { headers: DATED };
  await crawl();
  const before = space.snapshot();
  for (let night = 0; night < 2; night++) {
    expect(await crawl()).toMatchObject({ listed: 3, added: 0, changed: 0, removed: 0 });
    expect([statusOf(site, '/hub'), statusOf(site, '/a')]).toEqual([304, 304]);
  }
  expect(space.snapshot()).toEqual(before);
});

test("a 304 may give the page's length", async () => {
  const page = { headers: { ...DATED, 'content-length': 5 }, body: 'Hello' };
  const { site, crawl } = await linkedSite(['/a'], { '/a': page });
  await crawl();
  expect(await crawl()).toMatchObject({ listed: 2, complete: true, warnings: [] });
  expect(statusOf(site, '/a')).toBe(304);
});

test("Apache's -gzip tag is also sent bare", async () => {
  const apache = ({ headers }) => ({
    status: headers['if-none-match']?.split(', ').includes('"1"') ? 304 : 200,
    headers: { etag: '"1-gzip"' },
  });
  const { site, crawl } = await linkedSite(['/a'], { '/a': apache });
  await crawl();
  await crawl();
  expect(statusOf(site, '/a')).toBe(304);
});

test("links behind a 304 follow today's filters, robots.txt and ignored parameters", async () => {
  const { site, space, crawl } = await hubSite('/a', '/b', '/c?v=1');
  Object.assign(site.routes, pagesAt('/c'));
  await crawl({ exclude: ['/a'] });
  site.routes['/robots.txt'] = plain('User-agent: *\nDisallow: /b');
  await crawl({ exclude: ['/c'] });
  expect([statusOf(site, '/hub'), site.asked('/b'), site.asked('/c?v=1')]).toEqual([304, 1, 1]);
  expect(space.paths()).toEqual(['/', '/a', '/hub']);
  await crawl({ ignoreParam: ['v'] });
  expect(space.paths()).toEqual(['/', '/a', '/c', '/hub']);
  await crawl();
  expect(space.paths()).toEqual(['/', '/a', '/c?v=1', '/hub']);
});

test('an X-Robots-Tag that comes or goes on a 304 is obeyed', async () => {
  const { site, crawl } = await linkedSite(['/a'], { '/a': tagged(html('A')) });
  await crawl();
  site.routes['/a'] = tagged(html('A'), { 'x-robots-tag': 'noindex' });
  expect(await crawl()).toMatchObject({ removed: 1, leftOut: [{ reason: 'noindex' }] });
  site.routes['/a'] = tagged(html('A'));
  expect(await crawl()).toMatchObject({ added: 1, listed: 2 });
});

test.each([404, 410])('a %i leaves at once, with what only it linked to', async (status) => {
  const { site, space, crawl } = await hubSite('/a');
  await crawl();
  site.routes['/hub'] = { status };
  await crawl();
  expect(space.paths()).toEqual(['/']);
});

test('an unchecked page keeps its links, and its entry for 7 days, counted anew after an answer', async () => {
  const { site, space, crawl } = await hubSite('/a');
  const up = site.routes['/hub'];
  const night = (day, route = { status: 503 }) => {
    setDate(`2024-05-${day}`);
    site.routes['/hub'] = route;
    return crawl();
  };
  await night('01', up);
  const before = space.snapshot();
  await night('02');
  await night('05', up);
  await night('10');
  expect(await night('16')).toMatchObject({ complete: false, removed: 0 });
  expect(space.snapshot()).toEqual(before);
  expect(await night('18')).toMatchObject({ listed: 2, removed: 1 });
  expect(await night('19')).toMatchObject({ listed: 2 });
  await night('20', up);
  expect(space.snapshot()).toEqual(before);
});

test('with no state, an unchecked page keeps the entry that it has', async () => {
  const { site, space, crawl } = await hubSite();
  await crawl();
  const before = space.snapshot();
  site.routes['/hub'] = { status: 503 };
  await crawl({ state: `${space.state}-new` });
  expect(space.snapshot()).toEqual(before);
});

test('a dry run shows the changes, and leaves them for the real one', async () => {
  const { site, space, crawl } = await linkedSite(['/a', '/b']);
  await crawl({ dryRun: true });
  expect(existsSync(space.out)).toBe(false);
  await crawl();
  const before = space.snapshot();
  Object.assign(site.routes, { '/a': html(anchors('/c')), '/b': { status: 404 }, ...pagesAt('/c') });
  expect((await crawl({ dryRun: true })).changes).toMatchObject({
    added: [`${site.origin}/c`],
    changed: [`${site.origin}/a`],
    removed: [{ url: `${site.origin}/b`, reason: 'not-found' }],
  });
  expect(space.snapshot()).toEqual(before);
  expect(await crawl()).toMatchObject({ added: 1, changed: 1, removed: 1 });
});
