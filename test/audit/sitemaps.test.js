import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { plain, serveSite } from '../support/site.js';
import { alarms, canonical, NAMESPACE, page, plant, urlset, xml } from './sites.js';

const PATHS = ['/', '/a'];
const index = (...paths) =>
  xml(
    `<sitemapindex xmlns="${NAMESPACE}">${paths.map((path) => `<sitemap><loc>$origin${path}</loc></sitemap>`).join('')}</sitemapindex>`,
  );
const items = PATHS.map((path) => `<item><link>$origin${path}</link></item>`).join('');
const INVALID = [expect.stringContaining('sitemap-invalid /sitemap.xml')];

test.each([
  ['an index', index('/part.xml'), []],
  ['text', plain('$origin/\n$origin/a\n'), []],
  ['gzip under a plain name', ({ headers }) => xml(gzipSync(urlset(PATHS, `http://${headers.host}`))), []],
  ['RSS', xml(`<rss version="2.0"><channel>${items}</channel></rss>`), []],
  ['a file with a BOM', xml(`\ufeff${urlset(PATHS)}`), []],
  ['a wrong namespace', xml(urlset(PATHS, '$origin', 'https://example.com/ns')), INVALID],
  ['an index that loops', index('/sitemap.xml', '/part.xml'), INVALID],
  ['an index with a missing part', index('/part.xml', '/gone.xml'), ['error sitemap-missing /gone.xml']],
])('reads %s', async (_, sitemap, expected) => {
  const result = await (await plant({ '/sitemap.xml': sitemap, '/part.xml': xml(urlset(PATHS)) })).audit();
  expect(result.counts.inSitemap).toBe(2);
  expect([...new Set(alarms(result))]).toEqual(expected);
});

test("reads a sitemap on another port, and lets a sister site's own be", async () => {
  const { site, audit } = await plant();
  const other = await serveSite({ '/ours.xml': xml(urlset(PATHS, site.origin)), '/theirs.xml': xml(urlset(PATHS)) });
  site.routes['/robots.txt'] = plain(`Sitemap: ${other.origin}/ours.xml\nSitemap: ${other.origin}/theirs.xml`);
  const result = await audit();
  expect([result.counts.inSitemap, alarms(result)]).toEqual([2, []]);
});

test('a page served in the place of a sitemap is no sitemap, not a half-read one', async () => {
  const result = await (await plant({ '/robots.txt': plain(''), '/sitemap.xml': page('Home') })).audit();
  expect([alarms(result), result.notes]).toEqual([['warning sitemap-missing /sitemap.xml'], []]);
});

test('with a public URL, no finding names the crawled address', async () => {
  const publicUrl = 'https://example.test';
  const { site, audit } = await plant({
    links: ['/a', '/b'],
    '/robots.txt': plain(`Sitemap: ${publicUrl}/sitemap.xml`),
    '/sitemap.xml': xml(urlset(['/'], publicUrl)),
    '/a': page('A', canonical(`${publicUrl}/b`)),
    '/b': page('B', canonical(`${publicUrl}/`)),
  });
  const result = await audit({ publicUrl });
  expect(alarms(result)).toEqual(['warning canonical-chain /a']);
  expect(JSON.stringify([result.findings, result.pages])).not.toContain(site.origin);
});

test('the terminal names the shape of URL where two causes share a title', async () => {
  const { run } = await plant({ links: ['/blog/a', '/shop/b'], '/blog/a': page('A'), '/shop/b': page('B') });
  const { stdout } = await run();
  expect(stdout).toContain('the sitemap lacks (URLs like /blog/*): 1');
  expect(stdout).toContain('the sitemap lacks (URLs like /shop/*): 1');
});
