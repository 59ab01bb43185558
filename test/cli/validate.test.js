import { expect, test } from 'vitest';
import { plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const SITE = 'https://example.com';
const wrap = (root, rows) =>
  `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${rows.join('\n')}</${root}>`;
const urlset = (locs, more = '') =>
  wrap(
    'urlset',
    locs.map((loc) => `<url><loc>${loc}</loc>${more}</url>`),
  );
const index = (...locs) =>
  wrap(
    'sitemapindex',
    locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`),
  );

async function outcome(space, ...args) {
  const { code, stdout } = await space.run('validate', ...args, '--json');
  return [
    code,
    ...JSON.parse(stdout).files.map(({ problems }) => problems.map((each) => `${each.code} ${each.lines}`)),
  ];
}

test.each([
  [urlset([SITE], '<changefreq>mensual</changefreq>'), 4, 'changefreq-invalid 2'],
  [urlset([SITE], '<priority>0,8</priority>'), 4, 'priority-invalid 2'],
  [urlset([SITE], '<lastmod>2024-07</lastmod>'), 4, 'lastmod-incomplete 2'],
  [urlset([SITE], '<lastmod>2024-07-20T10:00:00+0100</lastmod>'), 4, 'lastmod-zone 2'],
  [urlset([]), 4, 'no-entries 1'],
  [urlset([SITE, SITE]), 0, 'url-repeated 3'],
])('judges a file strictly: %#', async (content, code, problem) => {
  const space = createWorkspace();
  expect(await outcome(space, space.write('sitemap.xml', content))).toEqual([code, [problem]]);
});

test('groups the repeats of a problem from standard input', async () => {
  const child = createWorkspace().start('validate', '-');
  child.stdin.end(urlset(['/a', '/b']));
  expect((await child.done).stdout).toMatch(/error, line 2: .*"\/a".*\n +2 times, on lines 2, 3\n +Fix: /);
});

test('follows a local index to the parts beside it, and applies the location rule on request', async () => {
  const space = createWorkspace();
  const file = space.write('maps/all.xml', index(`${SITE}/maps/a.xml`, `${SITE}/maps/b.xml`));
  space.write('maps/a.xml', urlset([`${SITE}/page`]));
  const base = ['--sitemap-base', `${SITE}/maps/`];
  expect(await outcome(space, file)).toEqual([0, ['part-unchecked 3'], []]);
  expect(await outcome(space, file, ...base)).toEqual([4, ['part-unchecked 3'], ['outside-folder 2']]);
  space.write('robots.txt', `Sitemap: ${SITE}/maps/all.xml`);
  expect(await outcome(space, file, ...base)).toEqual([0, ['part-unchecked 3'], []]);
});

test('follows a served index, and lifts the location rule when robots.txt names it', async () => {
  const space = createWorkspace();
  const site = await serveSite({
    '/maps/all.xml': index('$origin/maps/a.xml', '$origin/maps/b.xml'),
    '/maps/a.xml': urlset(['$origin/page']),
  });
  const url = `${site.origin}/maps/all.xml`;
  expect(await outcome(space, url)).toEqual([4, ['part-missing 3'], ['outside-folder 2']]);
  site.routes['/robots.txt'] = plain(`Sitemap: ${url}`);
  expect(await outcome(space, url)).toEqual([4, ['part-missing 3'], []]);
  expect(await space.run('validate', `${site.origin}/maps/a.xml.gz`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('HTTP 404'),
  });
});

test('is silent with --quiet on a good file, and exits 2 without a file', async () => {
  const { run, write } = createWorkspace();
  expect(await run('validate', write('a.xml', urlset([SITE])), '--quiet')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(await run('validate', 'b.xml')).toMatchObject({ code: 2, stderr: expect.stringContaining('no such file') });
});
