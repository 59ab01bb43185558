import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { check, entry, index, NAMESPACE, SITE, urlset } from '../samples.js';

const locs = (...urls) => urlset(...urls.map((url) => entry(url)));
const page = (rest) => urlset(entry(`${SITE}/`, rest));
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');
const fields = (prefix, values) =>
  Object.entries(values)
    .map(([name, value]) => `<${prefix}:${name}>${value}</${prefix}:${name}>`)
    .join('');
const image = (values) => fields('image', { image: fields('image', { loc: 'https://cdn.test/a.png', ...values }) });
const video = (values, rest = '') =>
  fields('video', {
    video:
      fields('video', {
        thumbnail_loc: `${SITE}/t`,
        title: 'T',
        description: 'D',
        player_loc: `${SITE}/p`,
        ...values,
      }) + rest,
  });
const news = (values, language = 'en') =>
  fields('news', {
    news: fields('news', {
      publication: fields('news', { name: 'N', language }),
      publication_date: '2024-07-20',
      title: 'T',
      ...values,
    }),
  });
const link = (hreflang, href = `${SITE}/`) => `<xhtml:link rel="alternate" hreflang="${hreflang}" href="${href}"/>`;
const dated = (date) => page(`<lastmod>${date}</lastmod>`);
const problemsOf = ({ problems }) => problems.map(({ severity, code }) => `${severity} ${code}`).join(', ');

test.each([
  ['', page('<lastmod>2024-07-20</lastmod><changefreq>daily</changefreq><priority>1.0</priority>')],
  ['', page(image() + video({ expiration_date: '2030-01-01' }) + news() + link('en-GB') + link('x-default'))],
  ['', locs(`${SITE}/año?a=1&amp;b=%20`, `<![CDATA[${SITE}/?a&b]]>`)],
  ['', locs('http://[::1]:8080/')],
  ['', locs(`${SITE}/`).replace('UTF-8', 'ISO-8859-1')],
  ...['2024', '2024-07', '2024-07-20T10:00Z', '2024-07-20T10:00:00.5-05:00'].map((date) => ['', dated(date)]),
  ...['20/07/2008', '2023-02-29', '2024-07-20 10:00:00', ''].map((date) => ['error lastmod-invalid', dated(date)]),
  ...['2024-07-20T10:00:00', '2024-07-20T10:00:00+0100'].map((date) => ['warning lastmod-zone', dated(date)]),
  ['warning lastmod-future', dated('2025-01-01')],
  ['error empty-file', ' \n'],
  ['error html-page', '<!DOCTYPE html><html>'],
  ['error binary', 'PK\x03\x04\0\0'],
  ['error unknown-root', '<URLSET/>'],
  ['error unknown-element', urlset('<page/>')],
  ['error leading-space', `\n${page()}`],
  ['error malformed-xml', page().replace('</urlset>', '')],
  ['error damaged-gzip', gzipSync(page()).subarray(0, -9)],
  ['error not-utf8', Buffer.from(locs(`${SITE}/ñ`), 'latin1')],
  ['error namespace', page().replace(NAMESPACE, NAMESPACE.replace('http', 'https'))],
  ['warning no-entries', urlset()],
  ['error url-missing', locs('')],
  ['error url-outside-loc', urlset(`<url>${SITE}/</url>`)],
  ['error url-not-absolute', locs('/a')],
  ['error url-invalid', locs(`${SITE}:port/`)],
  ['error url-too-long', locs(`${SITE}/${'a'.repeat(2048)}`)],
  ['error url-unescaped', locs(`${SITE}/a b`)],
  ['warning url-unescaped', locs(`${SITE}/100%`)],
  ['warning url-escaped-twice', locs(`${SITE}/?a&amp;amp;b`)],
  ['warning url-fragment', locs(`${SITE}/#a`)],
  ['warning url-repeated', locs(`${SITE}/`, SITE)],
  ['error mixed-hosts', locs(`${SITE}/`, 'http://example.com/')],
  ['error too-many-entries', many(50_001, (n) => `${SITE}/${n}\n`)],
  ['warning changefreq-invalid', page('<changefreq>often</changefreq>')],
  ['warning priority-invalid', page('<priority>0,8</priority>')],
  ['warning element-order', page('<priority>1</priority><lastmod>2024</lastmod>')],
  ['warning unknown-field', page('<title>T</title>')],
  ['error doubled-field', page(`<loc>${SITE}/b</loc>`)],
  ['error not-a-url, error url-not-absolute', `My pages\n${SITE}/\nexample.com/a`],
  [
    'warning feed-link-missing, warning feed-date-invalid',
    '<rss><channel><item><pubDate>soon</pubDate></item></channel></rss>',
  ],
  ['error image-loc-missing', page(image({ loc: '' }))],
  ['error image-namespace', page(image()).replace('image/1.1', 'image/1.0')],
  ['warning image-retired', page(image({ caption: 'C' }))],
  ['error too-many-images', page(image().repeat(1001))],
  ['error video-title-missing', page(video({ title: '' }))],
  ['error video-location-missing', page(video({ player_loc: '' }))],
  ['error video-is-page', page(video({ player_loc: `${SITE}/` }))],
  ['error video-duration-invalid', page(video({ duration: 28_801 }))],
  ['error video-description-too-long', page(video({ description: 'a'.repeat(2049) }))],
  ['error video-too-many-tags', page(video({}, fields('video', { tag: 'a' }).repeat(33)))],
  ['error news-language-invalid', page(news({}, 'en-US'))],
  ['error news-doubled', page(news() + news())],
  ['warning news-too-old', page(news({ publication_date: '2024-07-01' }))],
  ['error too-many-news', urlset(many(1001, (n) => entry(`${SITE}/${n}`, news())))],
  ['error hreflang-invalid', page(link('en-UK'))],
  ['error hreflang-incomplete', page(link('en', ''))],
  ['error hreflang-href-not-absolute', page(link('en', '/en'))],
])('file %# has the faults "%s"', async (faults, content) => {
  expect(problemsOf(await check(content))).toBe(faults);
});

test.each([
  ['', locs(`${SITE}/shop/a`), {}],
  ['error outside-folder', locs(`${SITE}/shopping`), {}],
  ['error other-host', locs('https://other.test/shop/a'), {}],
  ['', locs('https://other.test/a'), { scopeLifted: true }],
  ['error mixed-hosts', locs('https://other.test/a', `${SITE}/a`), { scopeLifted: true }],
  ['error nested-index', index(`${SITE}/shop/a.xml`), { isIndexPart: true }],
])('served from a folder, file %# has the faults "%s"', async (faults, content, options) => {
  expect(problemsOf(await check(content, { url: `${SITE}/shop/sitemap.xml`, ...options }))).toBe(faults);
});

test('repeats are grouped, with their lines, the first value and the fix', async () => {
  expect(await check(locs(`${SITE}/?a&b=1`, `${SITE}/`, `${SITE}/?c&d`))).toEqual({
    format: 'urlset',
    entries: 3,
    readWhole: true,
    problems: [
      {
        code: 'bare-ampersand',
        severity: 'error',
        message: 'An & is not escaped, at "&b=1".',
        fix: 'Write each & as &amp;.',
        count: 2,
        lines: [3, 5],
      },
    ],
  });
});

test('a file that is cut short was not read whole', async () => {
  expect(await check(locs(`${SITE}/a`, `${SITE}/b`).slice(0, -25))).toMatchObject({ entries: 1, readWhole: false });
});
