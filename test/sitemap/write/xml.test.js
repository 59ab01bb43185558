import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { create } from 'xmlbuilder2';
import { CHANGE_FREQUENCIES } from '../../../src/model/entry.ts';
import { indexDocument, urlElement } from '../../../src/sitemap/write/xml.ts';

const pieces = fc.constantFrom(...'&<>"\'/?=;#aé😀', '&amp;', '&copy;', '&#38;', ']]>', '<!--');
const urls = fc.array(pieces).map((path) => `https://example.com/${path.join('')}`);
const entries = fc.record(
  {
    url: urls,
    lastmod: fc.constantFrom('2024-03-05', '2024-03-05T14:30:00Z'),
    changefreq: fc.constantFrom(...CHANGE_FREQUENCIES),
    priority: fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10),
  },
  { requiredKeys: ['url'] },
);

test('an entry is what xmlbuilder2 builds, with quotes escaped as the protocol asks', () => {
  const property = fc.property(entries, (entry) => {
    const { url, lastmod, changefreq, priority } = entry;
    const fields = { loc: url.replaceAll('&', '&amp;'), lastmod, changefreq, priority: priority?.toFixed(1) };
    const element = create().ele('url');
    for (const [name, value] of Object.entries(fields)) if (value) element.ele(name).txt(value);
    const built = element.end({ headless: true }).replaceAll('"', '&quot;').replaceAll("'", '&apos;');
    expect(urlElement(entry)).toBe(`${built}\n`);
    expect(load(urlElement(entry), { xml: true })('loc').text()).toBe(url);
  });
  fc.assert(property, { seed: 1 });
});

test('an index gives back the addresses of its parts', async () => {
  const property = fc.asyncProperty(urls, async (url) => {
    expect(load(await indexDocument([{ name: 'a.xml' }], url), { xml: true })('loc').text()).toBe(`${url}/a.xml`);
  });
  await fc.assert(property, { seed: 1 });
});

test('a tiny priority has no exponent', () => {
  expect(urlElement({ url: 'https://example.com/', priority: 1e-7 })).toContain('<priority>0.0</priority>');
});
