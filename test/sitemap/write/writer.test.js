import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSitemap } from '../../../src/index.ts';
import { numbered } from '../../support/site.js';
import { createWorkspace } from '../../support/workspace.js';

const urls = (count) => numbered(count, 'https://example.com/p');

function setUp() {
  const space = createWorkspace();
  const save = (entries, options) => writeSitemap(entries, { out: space.out, ...options });
  return { ...space, save, names: () => readdirSync(space.out).sort() };
}

test('entries are respelt, sorted and written once', async () => {
  const { save, entries } = setUp();
  const dated = { url: 'https://example.com/é', lastmod: new Date('2024-03-05T14:30:00Z'), priority: 1 };
  const result = await save([new URL('https://example.com/b'), dated, 'https://example.com/b#top']);
  expect(result).toMatchObject({ listed: 2, sitemapUrl: 'https://example.com/sitemap.xml', warnings: [] });
  expect(entries()).toEqual([
    { loc: 'https://example.com/%C3%A9', lastmod: '2024-03-05T14:30:00Z', priority: '1.0' },
    { loc: 'https://example.com/b' },
  ]);
});

test.each([
  [50_000, ['sitemap.xml']],
  [50_001, ['sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml']],
])('%i URLs make %j', async (count, expected) => {
  const { save, names, read } = setUp();
  await save(urls(count));
  expect(names()).toEqual(expected);
  expect(read(expected[0]).match(/<url>/g).length).toBe(50_000);
});

test('a file is split at 50 MiB, counted after escaping', async () => {
  const { save, out, read } = setUp();
  await save(numbered(5400, `https://example.com/?${'&'.repeat(2000)}`));
  const room = 50 * 1024 * 1024 - statSync(join(out, 'sitemap-1.xml')).size;
  expect(room).toBeGreaterThanOrEqual(0);
  expect(room).toBeLessThan(10_100);
  expect((read('sitemap-1.xml') + read('sitemap-2.xml')).match(/<url>/g).length).toBe(5400);
});

test('text has its own index, under sitemapBase', async () => {
  const { save, names, read } = setUp();
  const result = await save(urls(3), { format: 'txt', maxUrlsPerFile: 2, sitemapBase: 'https://cdn.test/maps/' });
  expect(names()).toEqual(['sitemap-1.txt', 'sitemap-2.txt', 'sitemap-txt-index.xml']);
  expect(read('sitemap-1.txt')).toBe('https://example.com/p0\nhttps://example.com/p1\n');
  expect(read('sitemap-txt-index.xml')).toContain('<loc>https://cdn.test/maps/sitemap-2.txt</loc>');
  expect(result.sitemapUrl).toBe('https://cdn.test/maps/sitemap-txt-index.xml');
});

test('gzip renames every file, and the same entries give the same bytes', async () => {
  const [first, second] = [setUp(), setUp()];
  const options = { gzip: true, format: ['xml', 'txt'], maxUrlsPerFile: 2 };
  await first.save(urls(3), options);
  await second.save(urls(3).reverse(), options);
  await second.save(urls(3), options);
  expect(first.names().map((name) => name.slice(-3))).toEqual(Array(6).fill('.gz'));
  expect(first.paths('sitemap.xml.gz')).toEqual(['/p0', '/p1', '/p2']);
  expect(second.snapshot()).toEqual(first.snapshot());
});

test("stale parts go, and the user's files stay", async () => {
  const { save, names, write, snapshot } = setUp();
  const own = { 'sitemap-2024.xml': 'mine', 'sitemap-7.xml': 'mine too' };
  for (const [name, text] of Object.entries(own)) write(`out/${name}`, text);
  const options = { format: 'xml,txt', maxUrlsPerFile: 1 };
  await save(urls(6), options);
  await save(urls(2), options);
  expect(names().filter((name) => /-[3-6]\./.test(name))).toEqual([]);
  await save(urls(1), options);
  expect(snapshot()).toEqual({ ...own, 'sitemap.txt': expect.any(String), 'sitemap.xml': expect.any(String) });
});

test("a part never overwrites the user's file of the same name", async () => {
  const { save, write, snapshot } = setUp();
  await save(urls(2), { maxUrlsPerFile: 1 });
  write('out/sitemap-7.xml', 'mine');
  const before = snapshot();
  await expect(save(urls(8), { maxUrlsPerFile: 1 })).rejects.toThrow(/sitemap-7\.xml.*Rename or remove/);
  expect(snapshot()).toEqual(before);
});

test('a lost index is written again beside its parts', async () => {
  const { save, out, paths } = setUp();
  await save(urls(2), { maxUrlsPerFile: 1 });
  rmSync(join(out, 'sitemap.xml'));
  await save(urls(2), { maxUrlsPerFile: 1 });
  expect(paths()).toEqual(['/p0', '/p1']);
});

test("the old file's mode is kept", async () => {
  const { save, write } = setUp();
  const file = write('out/sitemap.xml', 'old');
  chmodSync(file, 0o640);
  await save(urls(1));
  expect(statSync(file).mode & 0o777).toBe(0o640);
});

test.each(['real.xml', 'unmade.xml'])('a symbolic link to %s is written through', async (name) => {
  const { save, write, out, folder } = setUp();
  write('real.xml', 'old');
  mkdirSync(out);
  symlinkSync(`../${name}`, join(out, 'sitemap.xml'));
  await save(urls(1));
  expect(lstatSync(join(out, 'sitemap.xml')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, name), 'utf8')).toContain('/p0');
});

test('robots.txt is created, and corrected when the name changes', async () => {
  const { save, out, read } = setUp();
  const robotsTxt = join(out, 'robots.txt');
  await save(urls(1), { robotsTxt });
  expect(read('robots.txt')).toBe('Sitemap: https://example.com/sitemap.xml\n');
  await save(urls(1), { robotsTxt, gzip: true });
  expect(read('robots.txt')).toBe('Sitemap: https://example.com/sitemap.xml.gz\n');
});

test.each([
  [[], {}, /no URL to list/],
  [['/about'], {}, /not a full http\(s\) URL/],
  [[null], {}, /not a full http\(s\) URL/],
  [[...urls(1), 'https://example.com.test/'], {}, /one site/],
  [[{ url: urls(1)[0], lastmod: new Date(Number.NaN) }], {}, /needs a lastmod/],
  [[{ url: urls(1)[0], priority: 2 }], {}, /from 0 to 1/],
  [[{ url: urls(1)[0], changefreq: 'often' }], {}, /needs a changefreq/],
  [urls(1), { gzipp: true }, /Did you mean gzip/],
])('%j with %j is refused, and the old file stays', async (entries, options, message) => {
  const { save, write, snapshot } = setUp();
  write('out/sitemap.xml', 'old');
  await expect(save(entries, options)).rejects.toThrow(message);
  expect(snapshot()).toEqual({ 'sitemap.xml': 'old' });
});
