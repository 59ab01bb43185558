// A folder on disk as the site.
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { built, filesAt, home, PUBLIC } from '../support/built-folder.js';
import { setDate } from '../support/nights.js';
import { article, plainLinks } from '../support/prose.js';
import { numbered } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const urlsOf = (findings, id) => findings.filter(({ rule }) => rule === id).map(({ url }) => url.replace(PUBLIC, ''));

test('URLs resolve as on a static host, and each file is listed once', async () => {
  const { space, crawl } = built({
    'index.html': home('/about', 'docs', '/docs/?tab=2', `${PUBLIC}/full.html`, '/guide.pdf', '/style.css', '/About'),
    'docs/index.html': article('docs', plainLinks('intro.html')),
    'guide.pdf': '%PDF-1.4',
    'style.css': 'p {}',
    ...filesAt('about.html', 'docs/intro.html', 'full.html'),
  });
  const result = await crawl();
  expect(space.paths()).toEqual(['/', '/about', '/docs/', '/docs/intro.html', '/full.html', '/guide.pdf']);
  expect(result).toMatchObject({ site: PUBLIC, complete: true, warnings: [] });
  expect(result.leftOut).toContainEqual(expect.objectContaining({ reason: 'not-found', example: `${PUBLIC}/About` }));
});

test('a file that nothing links to is listed, and is an orphan in the audit', async () => {
  const names = ['a b.html', '100%.html', 'why?.html', 'c#.html', 'über/index.html', 'old.htm'];
  const site = built({ 'index.html': home('/linked'), ...filesAt('linked.html', ...names) });
  await site.crawl();
  const orphans = ['/%C3%BCber/', '/100%25.html', '/a%20b.html', '/c%23.html', '/old.htm', '/why%3F.html'];
  expect(site.space.paths()).toEqual(['/', '/linked', ...orphans].sort());
  expect(urlsOf((await site.audit()).findings, 'orphan').sort()).toEqual(orphans);
});

test('error pages and files for tools are not listed, but pages with like names are', async () => {
  const { space, crawl } = built({
    'index.html': home('/404.html', '/status/404.html'),
    ...filesAt('404.html', '404/index.html', '50x.html', 'de/404.html', '.cache/a.html', 'google0123456789abcdef.html'),
    ...filesAt('docs/v2/404.html', 'baidu_verify_codeva-Ab12.html', 'pinterest-1a2b3.html'),
    ...filesAt('status/404.html', 'comics/404/index.html', '2024.html', 'googlebot.html'),
  });
  await crawl();
  expect(space.paths()).toEqual(['/', '/2024.html', '/comics/404/', '/googlebot.html', '/status/404.html']);
});

test('no path or symlink leads out of the folder', async () => {
  const escapes = ['/../secret.html', '/%2e%2e/secret.html', '/..%2fsecret.html', '/..%5csecret.html', '/a%00.html'];
  const { space, dist, crawl } = built({
    'index.html': home(...escapes, '/leak.html', '/up/secret.html', '/near/page.html'),
    ...filesAt('v2/index.html'),
  });
  space.write('secret.html', article('secret'));
  space.write('dist-other/page.html', article('other'));
  const links = {
    'leak.html': '../secret.html',
    up: '..',
    near: '../dist-other',
    latest: 'v2',
    'v2/top': '..',
    broken: 'x',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(dist, name));
  const notices = [];
  await crawl({ onNotice: (message) => notices.push(message) });
  expect(space.paths()).toEqual(['/', '/latest/', '/v2/']);
  expect(notices.join()).toContain('3 symlinks lead out of the folder');
});

test("dates come from the pages and from the state, never from the files' times", async () => {
  const stated = article('news', '', '<meta property="article:modified_time" content="2021-05-06T07:08:09Z">');
  const { space, crawl } = built({
    'index.html': home('/a', '/b', '/news'),
    'news.html': stated,
    ...filesAt('a.html', 'b.html'),
  });
  const dates = () => space.entries().map(({ lastmod }) => lastmod);
  setDate('2024-05-01T03:00:00Z');
  await crawl();
  expect(dates()).toEqual([undefined, undefined, undefined, '2021-05-06T07:08:09Z']);

  setDate('2024-05-02T03:00:00Z');
  space.write('dist/a.html', article('a.html'));
  space.write('dist/b.html', article('b, rewritten'));
  expect(await crawl()).toMatchObject({ changed: 1, notDue: 0 });
  expect(dates()).toEqual([undefined, undefined, '2024-05-02T03:00:00Z', '2021-05-06T07:08:09Z']);
});

test("the generator's own sitemap gives dates, and URLs unless links alone are wanted", async () => {
  const entry = (path, date) => `<url><loc>${PUBLIC}${path}</loc><lastmod>${date}</lastmod></url>`;
  const { space, crawl } = built({
    'index.html': home('/a'),
    'unlinked.pdf': '%PDF-1.4',
    'sitemap.xml': `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entry('/a', '2021-05-06')}${entry('/unlinked.pdf', '2020-01-02')}</urlset>`,
    ...filesAt('a.html'),
  });
  await crawl({ fromSitemap: false });
  expect(space.entries()).toEqual([{ loc: `${PUBLIC}/` }, { loc: `${PUBLIC}/a`, lastmod: '2021-05-06' }]);
  await crawl();
  expect(space.entries().at(-1)).toEqual({ loc: `${PUBLIC}/unlinked.pdf`, lastmod: '2020-01-02' });
});

test("the guard compares with the last run, and not with the generator's sitemap", async () => {
  const names = numbered(10, 'p').map((name) => `${name}.html`);
  const tags = numbered(20, `<url><loc>${PUBLIC}/tags/`).join('</loc></url>');
  const generated = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${tags}</loc></url></urlset>`;
  const { space, dist, crawl } = built({ 'index.html': home(), ...filesAt(...names) });
  const build = () => space.write('dist/sitemap.xml', generated) && crawl({ out: dist });
  expect(await build()).toMatchObject({ listed: 11 });
  expect(await build()).toMatchObject({ listed: 11, removed: 0 });
  for (const name of names) rmSync(join(dist, name));
  await expect(build()).rejects.toMatchObject({ code: 'held-back' });
});

test('a folder that is published below a path', async () => {
  const site = built(
    { 'index.html': home('/docs/a', 'b.html', '/docs', '/shop/'), ...filesAt('a.html', 'b.html', 'c.html') },
    `${PUBLIC}/docs/`,
  );
  expect(await site.crawl()).toMatchObject({ sitemapUrl: `${PUBLIC}/docs/sitemap.xml`, warnings: [] });
  expect(site.space.paths()).toEqual(['/docs/', '/docs/a', '/docs/b.html', '/docs/c.html']);
  expect(urlsOf((await site.audit()).findings, 'broken-link')).toEqual([]);
});

test('robots.txt in the folder is obeyed, and writing into the folder changes no later run', async () => {
  const { space, dist, crawl } = built({
    'index.html': home(),
    'robots.txt': 'User-agent: *\nDisallow: /private',
    ...filesAt('private.html', 'public.html'),
  });
  const options = { out: dist, html: true };
  expect(await crawl(options)).toMatchObject({ listed: 2 });
  expect(await space.crawl(String(pathToFileURL(dist)), { publicUrl: PUBLIC, ...options })).toMatchObject({
    listed: 2,
    added: 0,
  });
});

test('a config file names a folder as seen from itself', async () => {
  const space = createWorkspace();
  space.write('project/dist/index.html', home());
  const config = space.write('project/sites.yaml', `sites:\n  - { url: ./dist, publicUrl: "${PUBLIC}", out: dist }`);
  expect(await space.run('run', '--config', config)).toMatchObject({ code: 0 });
  expect(readFileSync(join(space.folder, 'project/dist/sitemap.xml'), 'utf8')).toContain(`<loc>${PUBLIC}/</loc>`);
  expect(await space.run('./project/dist', '--config', config)).toMatchObject({ code: 0 });
  expect(JSON.parse((await space.run('history', PUBLIC, '--config', config, '--json')).stdout).runs).toHaveLength(2);

  space.write('project/sites.yaml', 'sites: [{ url: ./dist }]');
  expect(await space.run('run', '--config', config)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a publicUrl'),
  });
});

test.each([
  [['./dist'], 'Add --public-url'],
  [['audit', './dist'], 'Add --public-url'],
  [['dist'], 'write ./dist --public-url'],
  [['audit', 'dist', '--public-url', PUBLIC], 'write ./dist.'],
  [['./nowhere', '--public-url', PUBLIC], 'There is no folder'],
  [['./empty', '--public-url', PUBLIC], 'has no index.html'],
  [['./dist/index.html', '--public-url', PUBLIC], 'is a file'],
  [['./dist', '--public-url', PUBLIC, '--queue', 'redis://127.0.0.1:1'], 'Leave out --queue'],
])('%j exits 2 and says what to do', async (args, advice) => {
  const { space } = built({ 'index.html': home() });
  mkdirSync(join(space.folder, 'empty'));
  expect(await space.run(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
});
