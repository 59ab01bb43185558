import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linkedSite } from '../support/nights.js';
import { anchors, html, numbered, pagesAt } from '../support/site.js';

const PAGES = numbered(9, '/p');
const HELD = { code: 'held-back' };
const answer = (site, paths, route) => Object.assign(site.routes, Object.fromEntries(paths.map((p) => [p, route])));
const hubSite = () => linkedSite(['/hub'], { '/hub': html(anchors(...PAGES)), ...pagesAt(...PAGES) });

test.each([
  [10, 4, 'written'],
  [10, 5, 'held-back'],
  [25, 5, 'written'],
  [24, 5, 'held-back'],
])('of %i URLs, losing %i is %s', async (total, lost, expected) => {
  const { site, crawl } = await linkedSite(numbered(total - 1, '/p'));
  await crawl();
  answer(site, numbered(lost, '/p'), { status: 404 });
  expect(
    await crawl().then(
      () => 'written',
      (error) => error.code,
    ),
  ).toBe(expected);
});

test('it exits 3, says what would go and why, and holds until forced', async () => {
  const { site, space, crawl } = await linkedSite(PAGES);
  await crawl();
  const before = space.snapshot();
  answer(site, PAGES.slice(3), { status: 404 });
  const { code, stderr } = await space.run(site.origin, '--out', space.out, '--state', space.state);
  expect(code).toBe(3);
  expect(stderr).toMatch(/6 not-found, such as \S+\/p3.*--force/s);
  for (let night = 0; night < 5; night++) await expect(crawl()).rejects.toMatchObject(HELD);
  expect(space.snapshot()).toEqual(before);
  expect(await crawl({ force: true })).toMatchObject({ listed: 4, removed: 6 });
  expect(await crawl()).toMatchObject({ listed: 4, removed: 0 });
});

test('a maintenance page holds it back, and moves no date', async () => {
  const { site, space, crawl } = await linkedSite(PAGES);
  await crawl();
  const before = space.snapshot();
  answer(site, PAGES, html('Back soon'));
  for (let night = 0; night < 2; night++) await expect(crawl()).rejects.toThrow(/the same content.*--force/s);
  Object.assign(site.routes, pagesAt(...PAGES));
  expect((await crawl()).changed).toBe(0);
  expect(space.snapshot()).toEqual(before);
});

test.each([{}, { format: ['txt'] }, { gzip: true }, { format: ['txt'], gzip: true, maxUrlsPerFile: 3 }])(
  'with no state it reads an old sitemap written with %j',
  async (options) => {
    const { site, space, crawl } = await linkedSite(PAGES);
    await crawl(options);
    rmSync(space.state, { recursive: true });
    answer(site, PAGES, { status: 404 });
    await expect(crawl()).rejects.toThrow("remove 9 of the sitemap's 10");
  },
);

test.each([
  { exclude: ['/p'] },
  { exclude: ['/hub'] },
  { include: ['/$'] },
  { unlisted: ['/p'] },
  { maxDepth: 0 },
  { maxPages: 1 },
])('what %j removes does not count', async (options) => {
  const { crawl } = await hubSite();
  await crawl({ maxDepth: 5 });
  expect((await crawl({ maxDepth: 5, ...options })).removed).toBeGreaterThanOrEqual(9);
});

test('a new limit does not count with no state either', async () => {
  const { space, crawl } = await hubSite();
  await crawl();
  expect((await crawl({ maxDepth: 0, state: `${space.state}-new` })).listed).toBe(1);
});

test('pages that slip behind an old limit count', async () => {
  const { site, crawl } = await hubSite();
  await crawl({ maxDepth: 2 });
  Object.assign(site.routes, { '/': html(anchors('/step')), '/step': html(anchors('/hub')) });
  await expect(crawl({ maxDepth: 2 })).rejects.toMatchObject(HELD);
});

test('a filter does not excuse other losses', async () => {
  const { site, crawl } = await linkedSite(PAGES);
  await crawl();
  site.routes['/'] = html(anchors('/p0', '/p1'));
  await expect(crawl({ exclude: ['/p0'] })).rejects.toThrow('remove 7');
});

test("replacing another origin's sitemap only warns", async () => {
  const { space, crawl } = await linkedSite(['/a']);
  space.write('out/sitemap.txt', PAGES.map((path) => `https://example.com${path}\n`).join(''));
  expect((await crawl({ format: ['txt'] })).warnings).toEqual([expect.stringContaining('https://example.com')]);
});

test.each(['', '<urlset><url><loc>', '\x1f\x8b\x08\0broken gzip'])('an old sitemap of %j is replaced', async (text) => {
  const { space, crawl } = await linkedSite(['/a']);
  space.write('out/sitemap.xml.gz', Buffer.from(text, 'latin1'));
  await crawl({ gzip: true });
  expect(space.paths('sitemap.xml.gz')).toEqual(['/', '/a']);
});
