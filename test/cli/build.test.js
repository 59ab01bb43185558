import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSitemap, writeSitemap } from '../../src/index.ts';
import { createWorkspace } from '../support/workspace.js';

const SITE = 'https://example.com';

test('standard input is sorted, and what was skipped is said', async () => {
  const space = createWorkspace();
  const child = space.start('build', '-', '--out', space.out, '--host', 'example.com', '--json');
  child.stdin.end(`My pages\n${SITE}/b\nhttps://other.test/\n${SITE}/a\n${SITE}/b\n`);
  expect(JSON.parse((await child.done).stdout)).toMatchObject({
    listed: 2,
    repeats: 1,
    notes: [expect.stringMatching(/line 1: .*title/), expect.stringMatching(/line 3: .*other.test/)],
  });
  expect(space.paths()).toEqual(['/a', '/b']);
});

test('an ambiguous date writes nothing until a flag settles it', async () => {
  const space = createWorkspace();
  const args = ['build', space.write('pages.csv', `url,lastmod\n${SITE}/,03/04/2024`), '--out', space.out];
  expect(await space.run(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(/pages.csv, line 2/) });
  expect(existsSync(space.out)).toBe(false);
  expect(await space.run(...args, '--date-order', 'dmy', '--quiet')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(space.entries()).toEqual([{ loc: `${SITE}/`, lastmod: '2024-04-03' }]);
});

test('an index is followed to its parts, with their extensions', async () => {
  const space = createWorkspace();
  const old = join(space.folder, 'old');
  const entries = [{ url: `${SITE}/a`, priority: 0.3, images: [`${SITE}/a.png`] }, `${SITE}/b`];
  await writeSitemap(entries, { out: old, gzip: true, maxUrlsPerFile: 1 });
  expect((await space.run('build', join(old, 'sitemap.xml.gz'), '--out', space.out)).code).toBe(0);
  expect(space.entries()).toEqual([{ loc: `${SITE}/a`, priority: '0.3' }, { loc: `${SITE}/b` }]);
  expect(space.read('sitemap.xml')).toContain(`<image:loc>${SITE}/a.png<`);
});

test.each([
  ['a missing part', `<sitemapindex><sitemap><loc>${SITE}/gone.xml</loc></sitemap></sitemapindex>`, /no .*gone.xml/],
  ['a loop', `<sitemapindex><sitemap><loc>${SITE}/in.xml</loc></sitemap></sitemapindex>`, /second time/],
  ['an empty file', '', /no URL/],
  ['a missing file', undefined, /no such file/],
])('%s is an error', async (_, content, message) => {
  const space = createWorkspace();
  if (content !== undefined) space.write('in.xml', content);
  expect(await space.run('build', 'in.xml')).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ['xml', {}, 'sitemap.xml'],
  ['txt', { format: ['txt'] }, 'sitemap.txt'],
  ['gzip', { gzip: true }, 'sitemap.xml.gz'],
  ['split', { maxUrlsPerFile: 3 }, 'sitemap.xml'],
])('any URL list survives writing and reading back: %s', async (_, options, name) => {
  const { out } = createWorkspace();
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...`&<>"',;= /`), fc.string({ unit: 'grapheme', maxLength: 1 })),
  });
  const tails = fc.uniqueArray(
    text.map((tail) => `p?q=${tail.replace(/[#%]/g, '')}.`),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(tails, async (list) => {
    const urls = list.map((tail) => `${SITE}/${tail}`);
    await writeSitemap([...urls, ...urls], { out, ...options });
    const back = [];
    for await (const { url } of readSitemap(join(out, name))) back.push(decodeURIComponent(url));
    expect(back.sort()).toEqual(urls.sort());
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

test.each([
  ['a list', `${SITE}/\xed\xee`],
  ['a table', `url,priority\n${SITE}/\xed\xee,0.5`],
  ['a sitemap', `<urlset><url><loc>${SITE}/\xed\xee</loc></url></urlset>`],
])('%s in an unknown encoding gets a warning until --encoding names it', async (_, content) => {
  const space = createWorkspace();
  const args = ['build', space.write('pages', Buffer.from(content, 'latin1')), '--out', space.out];
  const guessed = await space.run(...args, '--json');
  expect(JSON.parse(guessed.stdout).warnings).toEqual([expect.stringMatching(/pages is not UTF-8.*--encoding/)]);
  expect(space.paths()).toEqual([encodeURI('/íî')]);
  expect(await space.run(...args, '--encoding', 'cp1251')).toMatchObject({ code: 0, stderr: '' });
  expect(space.paths()).toEqual([encodeURI('/но')]);
  expect(await space.run(...args, '--encoding', 'russian')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('such as windows-1251'),
  });
});
