import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSitemap } from '../../../src/index.ts';
import { anchors, html, numbered, pagesAt, serveSite } from '../../support/site.js';
import { createWorkspace } from '../../support/workspace.js';

const URLS = ['/', '/blog/a', '/blog/b', '/blog/c', '/blog/video/d', '/shop/e'].map(
  (path) => `https://example.com${path}`,
);

function setUp() {
  const space = createWorkspace();
  const save = (options, entries = URLS) => writeSitemap(entries, { out: space.out, ...options });
  return { ...space, save, names: () => readdirSync(space.out).sort() };
}

test.each([
  [['media=*/video/', 'media=/shop/', 'Blog = /blog/', 'none=/nothing']],
  [{ media: ['*/video/', '/shop/'], blog: '/blog/', none: '/nothing' }],
])('with %j, the first match wins, large sections split, and an empty one is named', async (section) => {
  const { save, read, paths, run } = setUp();
  const notices = [];
  await save({ section, maxUrlsPerFile: 2, onNotice: (notice) => notices.push(notice) });
  const parts = read('sitemap.xml').match(/sitemap-[\w-]+\.xml/g);
  expect(parts.map((name) => [name, paths(name)])).toEqual([
    ['sitemap-media.xml', ['/blog/video/d', '/shop/e']],
    ['sitemap-blog.xml', ['/blog/a', '/blog/b']],
    ['sitemap-blog-2.xml', ['/blog/c']],
    ['sitemap-other.xml', ['/']],
  ]);
  expect(notices).toEqual([expect.stringContaining('"none" has no URL')]);
  expect((await run('validate', 'out/sitemap.xml')).code).toBe(0);
});

test('one section that holds everything is still under an index, and sees paths without the public folder', async () => {
  const { save, names } = setUp();
  await save({ section: 'all=/p', publicUrl: 'https://example.com/docs' }, numbered(2, 'https://example.com/docs/p'));
  expect(names()).toEqual(['sitemap-all.xml', 'sitemap.xml']);
});

test.each([false, true])('with gzip %s, the files of dropped sections go in each format', async (gzip) => {
  const { save, names } = setUp();
  const options = { gzip, format: 'xml,txt' };
  const packed = (...plain) => plain.map((name) => (gzip ? `${name}.gz` : name));
  await save({ ...options, maxUrlsPerFile: 2 });
  await save({ ...options, section: ['blog=/blog/', 'shop=/shop/'], maxUrlsPerFile: 2 });
  await save({ ...options, section: 'blog=/' });
  expect(names()).toEqual(packed('sitemap-blog.txt', 'sitemap-blog.xml', 'sitemap-txt-index.xml', 'sitemap.xml'));
  await save(options);
  expect(names()).toEqual(packed('sitemap.txt', 'sitemap.xml'));
});

test('a file that is not ours is neither replaced nor removed, even when it was added to our index', async () => {
  const { save, write, read, names } = setUp();
  await save({ section: 'blog=/blog/' });
  write('out/sitemap-shop.xml', 'mine');
  const added = '<sitemap><loc>https://example.com/sitemap-shop.xml</loc></sitemap></sitemapindex>';
  write('out/sitemap.xml', read('sitemap.xml').replace('</sitemapindex>', added));
  await expect(save({ section: 'shop=/shop/' })).rejects.toThrow(/sitemap-shop\.xml.*Rename or remove/);
  await save();
  expect([names(), read('sitemap-shop.xml')]).toEqual([['sitemap-shop.xml', 'sitemap.xml'], 'mine']);
});

test.each([
  ['news=/a', /Google News/],
  ['Other=/a', /match no pattern/],
  ['txt-index=/a', /text format/],
  ['2024=/a', /numbered parts/],
  [['blog-2=/a', 'blog=/b'], /numbered part of the section "blog"/],
  [['blog=/a', 'BLOG=/b'], /the section "BLOG"/],
  ['../up=/a', /cannot go in a file's name/],
  ['a--b=/a', /cannot go in a file's name/],
  ['=/a', /cannot go in a file's name/],
  ['/blog/', /such as blog=\/blog\//],
  ['blog=blog', /such as blog=\/blog\//],
])('%j is refused', async (section, message) => {
  await expect(setUp().save({ section })).rejects.toMatchObject({
    code: 'usage',
    message: expect.stringMatching(message),
  });
});

test('with no state, dates and the guard come from the old sections, and a config file can name them', async () => {
  const posts = numbered(40, '/blog/p');
  const site = await serveSite({ '/': html(anchors(...posts)), ...pagesAt(...posts), '/blog/p0': { status: 503 } });
  const { save, write, run, entries } = setUp();
  const dated = ['/', ...posts].map((path) => ({ url: site.origin + path, lastmod: '2021-02-03' }));
  await save({ section: 'old=/blog/' }, dated);
  write('site.yaml', `sites:\n  - url: ${site.origin}\n    out: out\n    retries: 0\n    section: { blog: /blog/ }\n`);
  expect(await run('run', '--config', 'site.yaml')).toMatchObject({ code: 0 });
  expect(entries('sitemap-blog.xml')[0]).toEqual({ loc: `${site.origin}/blog/p0`, lastmod: '2021-02-03' });
  site.routes['/'] = html('Back soon');
  expect((await run(site.origin, '--out', 'out', '--state', 'fresh', '--section', 'blog=/blog/')).code).toBe(3);
});
