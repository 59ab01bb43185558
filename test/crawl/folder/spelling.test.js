import { expect, test } from 'vitest';
import { built, canonical, filesAt, home, listedFrom, PUBLIC } from '../../support/built-folder.js';
import { article, plainLinks } from '../../support/prose.js';
import { numbered } from '../../support/site.js';

const sitemap = (...paths) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>${PUBLIC}${path}</loc></url>`).join('')}</urlset>`;
const folders = (...names) => filesAt(...names.map((name) => `${name}/index.html`));

test.each([
  [
    'links with no slash, and the habit for the rest',
    { 'index.html': home('/a', '/b'), ...folders('a', 'b', 'c'), ...filesAt('d.html') },
    '/ /a /b /c /d',
  ],
  [
    'links with no extension, and the habit',
    { 'index.html': home('/a', '/d'), ...filesAt('a.html', 'b.html', 'd.html'), ...folders('c') },
    '/ /a /b /c/ /d',
  ],
  [
    'one link with no extension, which is no habit',
    { 'index.html': home('/a'), ...filesAt('a.html', 'b.html') },
    '/ /a /b.html',
  ],
  [
    'links with an extension, and the habit',
    { 'index.html': home('/a.html'), ...filesAt('a.html', 'b.html') },
    '/ /a.html /b.html',
  ],
  [
    'one link that forgot the slash',
    { 'index.html': home('/a/', '/b/', '/c'), ...folders('a', 'b', 'c') },
    '/ /a/ /b/ /c/',
  ],
  [
    'one link with a slash too many',
    {
      'index.html': home('/a/', '/b'),
      'b/index.html': article('b', plainLinks('/a')),
      'c/index.html': article('c', plainLinks('/a')),
      ...folders('a'),
    },
    '/ /a /b /c',
  ],
  [
    'relative links, which need the slash',
    { 'index.html': home('/a'), 'a/index.html': article('a', plainLinks('b.html')), ...filesAt('a/b.html') },
    '/ /a/ /a/b.html',
  ],
  [
    'the sitemap before the links',
    {
      'index.html': home('/a/', '/b.html'),
      'sitemap-0.xml': sitemap('/a', '/b'),
      ...folders('a'),
      ...filesAt('b.html'),
    },
    '/ /a /b',
  ],
  [
    'the canonical before both',
    {
      'index.html': home('/a/'),
      'sitemap.xml': sitemap('/a/'),
      'a/index.html': article('a', '', canonical(`${PUBLIC}/a`)),
    },
    '/ /a',
  ],
  [
    'a file and a folder of one name',
    { 'index.html': home('/a', '/b'), ...filesAt('a.html'), ...folders('a', 'b') },
    '/ /a /a/ /b',
  ],
])('URLs follow %s', async (_, files, paths) => {
  expect((await listedFrom(files)).join(' ')).toBe(paths);
});

test.each([
  [undefined, '/ /a /b.html /c.html'],
  ['github', '/ /a/ /b.html /c.html'],
  ['netlify', '/ /a/ /b.html /c.html'],
  ['cloudflare', '/ /a/ /b /c'],
])('--static-host %s lists %s', async (staticHost, paths) => {
  const files = { 'index.html': home('/a', '/b.html'), ...folders('a'), ...filesAt('b.html', 'c.html') };
  expect((await listedFrom(files, { staticHost })).join(' ')).toBe(paths);
});

test('a site that agrees with itself on no slash, below a path, has a clean audit', async () => {
  const page = (path) => article(path, plainLinks('/docs/a', '/docs/b'), canonical(PUBLIC + path));
  const files = { 'index.html': page('/docs/'), 'a/index.html': page('/docs/a'), 'b/index.html': page('/docs/b') };
  const site = built({ ...files, 'sitemap-index.xml': sitemap('/docs/', '/docs/a', '/docs/b') }, `${PUBLIC}/docs`);
  expect((await site.audit()).findingCounts).toMatchObject({ error: 0, warning: 0 });
});

test('when every URL changes its spelling, the guard asks once, and the sitemap follows', async () => {
  const names = numbered(30, 'p');
  const filesWith = (ending) => ({
    'index.html': home(...names.map((name) => `/${name}${ending}`)),
    ...folders(...names),
  });
  const { space, crawl, rebuild } = built(filesWith('/'));
  await crawl();
  rebuild(filesWith(''));
  await expect(crawl()).rejects.toMatchObject({ code: 'held-back' });
  await crawl({ force: true });
  expect(space.paths()).toEqual(['/', ...names.map((name) => `/${name}`).sort()]);
});

test('below a path, no robots.txt in the folder is advised', async () => {
  const { space, audit } = built({ 'index.html': home() }, `${PUBLIC}/docs`);
  const { fix } = (await audit()).findings.find(({ rule }) => rule === 'sitemap-missing');
  expect(fix).toContain("host's root");
  const run = (url) => space.run('./dist', '--public-url', url, '--out', 'dist', '--robots-txt', 'dist/robots.txt');
  expect((await run(`${PUBLIC}/docs`)).stdout).toContain(`add this line to ${PUBLIC}/robots.txt`);
  expect((await run('https://other.test')).stdout).not.toContain('only robots.txt');
});
