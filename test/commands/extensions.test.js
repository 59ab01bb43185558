import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readSitemap, writeSitemap } from '../../src/index.ts';
import { anchors, html, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace, findProgram } from '../support/workspace.js';

const json = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const alternate = (hreflang, href) => `<link rel="alternate" hreflang="${hreflang}" href="${href}">`;
const hoursAgo = (hours) => `${new Date(Date.now() - hours * 3_600_000).toISOString().slice(0, 19)}Z`;

async function all(source, options) {
  const entries = [];
  for await (const entry of readSitemap(source, options)) entries.push(entry);
  return entries;
}

/** The entries of a crawl, with the site's origin taken out. */
async function crawled(routes, options, name = 'sitemap.xml') {
  const [site, space] = [await serveSite(routes), createWorkspace()];
  const { warnings } = await space.crawl(site, options);
  const entries = JSON.parse(JSON.stringify(await all(join(space.out, name))).replaceAll(site.origin, ''));
  return { entries, warnings, site, space };
}

test.each([
  [
    '<img src="a.jpg"><img src="/a.jpg#x"><img src="//cdn.test/b.png?utm_w=1&amp;h=2">',
    ['/a.jpg', 'http://cdn.test/b.png?utm_w=1&h=2'],
  ],
  ['<img srcset="/c_1,w_2/a.jpg 1x,/b.jpg 2x, /c.jpg, /d.jpg">', ['/c_1,w_2/a.jpg', '/b.jpg', '/c.jpg', '/d.jpg']],
  [
    '<picture><source srcset="/a.avif"><img src="/a.jpg"></picture><video><source src="/v.mp4"></video>',
    ['/a.avif', '/a.jpg'],
  ],
  ['<img src="/blank.gif" data-lazy-src="/real.jpg" data-srcset="/big.jpg 900w">', ['/real.jpg', '/big.jpg']],
  ['<img src=""><img src="data:,"><img src="/p.gif" width=1 height=1><img src="/private/a.jpg">', undefined],
])('--images reads %s', async (body, images) => {
  const { entries } = await crawled(
    { '/robots.txt': plain('User-agent: *\nDisallow: /private/'), '/': html(body) },
    { images: true },
  );
  expect(entries[0].images).toEqual(images);
});

test('--hreflang keeps alternates that are listed or on another site', async () => {
  const head = [
    ['en', '/'],
    ['de', '/gone'],
    ['it', '/hidden'],
    ['en_US', '/'],
    ['fr', 'https://fr.test/'],
  ].map((pair) => alternate(...pair));
  const routes = {
    '/': { headers: { link: '</es>; rel="alternate"; hreflang="es"' }, body: html('', head.join('')) },
    '/hidden': html('', '<meta name="robots" content="noindex">'),
    ...pagesAt('/es'),
  };
  expect((await crawled(routes, { hreflang: true })).entries[0].alternates).toEqual([
    { hreflang: 'es', url: '/es' },
    { hreflang: 'en', url: '/' },
    { hreflang: 'fr', url: 'https://fr.test/' },
  ]);
});

test.each([
  ['x-default', '/en', true],
  ['x-default', '/gone', false],
  ['x-default', '/choose', false],
  ['de', '/en', false],
])('--hreflang, of an alternate for %s that redirects to %s, keeps it: %s', async (hreflang, location, isKept) => {
  const routes = {
    '/': html('', alternate(hreflang, '/choose')),
    '/choose': { status: 302, headers: { location } },
    ...pagesAt('/en'),
  };
  const { entries } = await crawled(routes, { hreflang: true });
  expect(entries[0].alternates).toEqual(isKept ? [{ hreflang, url: '/choose' }] : undefined);
});

test('--videos lists only those with the required fields, each once', async () => {
  const declared = {
    '@type': 'VideoObject',
    name: `A &copy; <b>\u0001${'x'.repeat(200)}`,
    description: 'D',
    thumbnailUrl: ['/t.jpg'],
    contentUrl: '/a.mp4',
    duration: 'PT1M5S',
    uploadDate: '2024-03-05',
  };
  const body = `<video src="/a.mp4" poster="/other.jpg"></video><video poster="/p.jpg" title="Clip"><source src="/b.webm"></video>
    <video src="/no-poster.mp4"></video><audio><source src="/song.mp3"></audio><iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe>`;
  const { entries } = await crawled(
    { '/': html(body, `${json(declared)}<meta name="description" content="About">`) },
    { videos: true },
  );
  expect(entries[0].videos).toEqual([
    {
      thumbnailUrl: '/t.jpg',
      title: expect.stringMatching(/^A &copy; <b>x{86}…$/),
      description: 'D',
      contentUrl: '/a.mp4',
      durationSeconds: 65,
      publishedAt: '2024-03-05',
    },
    { thumbnailUrl: '/p.jpg', title: 'Clip', description: 'About', contentUrl: '/b.webm' },
    {
      thumbnailUrl: 'https://i.ytimg.com/vi/abcdefghijk/hqdefault.jpg',
      title: 'Title',
      description: 'About',
      playerUrl: 'https://www.youtube.com/embed/abcdefghijk',
    },
  ]);
});

describe('--news', () => {
  const article = (hours, lang = 'en-US') =>
    html(
      `${hours}`,
      json({
        '@type': 'NewsArticle',
        headline: 'Big & new',
        datePublished: hoursAgo(hours),
        publisher: { name: 'The Daily' },
      }),
    ).replace('<html', `<html lang="${lang}"`);

  test('lists the last two days in its own file, and says what it lacks', async () => {
    const routes = {
      '/': html(anchors('/new', '/old', '/mute')),
      '/new': article(5),
      '/old': article(50),
      '/mute': article(4, ''),
    };
    const { entries, warnings, space } = await crawled(routes, { news: true }, 'sitemap-news.xml');
    expect(entries).toMatchObject([
      { url: '/new', news: { publication: 'The Daily', language: 'en', title: 'Big & new' } },
    ]);
    expect(warnings).toEqual([expect.stringContaining('/mute')]);
    expect(space.read('sitemap.xml')).not.toContain('news');
  });

  test('stays a valid file on a quiet day, with its own line in robots.txt', async () => {
    const { entries, site, space } = await crawled({ '/': article(50) }, { news: true }, 'sitemap-news.xml');
    const robotsTxt = join(space.folder, 'robots.txt');
    for (const _ of [1, 2]) await space.crawl(site, { news: true, robotsTxt });
    expect(entries).toEqual([{ url: '/' }]);
    expect(readFileSync(robotsTxt, 'utf8')).toBe(
      `Sitemap: ${site.origin}/sitemap.xml\nSitemap: ${site.origin}/sitemap-news.xml\n`,
    );
  });
});

test('an extension reaches pages that would answer 304, and outlasts a 304 and an outage', async () => {
  const routes = { '/': html(anchors('/a')), '/a': { headers: { etag: '"1"' }, body: html('<img src="/a.jpg">') } };
  const { site, space } = await crawled(routes, {});
  for (const status of [200, 304, 503]) {
    if (status === 503) site.routes['/a'] = { status };
    await space.crawl(site, { images: true });
    expect([site.requests.findLast(({ path }) => path === '/a').status, space.read('sitemap.xml')]).toEqual([
      status,
      expect.stringContaining('/a.jpg'),
    ]);
  }
});

test("--html writes a page of links, but never over the user's own", async () => {
  const { site, space } = await crawled({ '/': html(anchors('/año?a=<b>')), '*': {} }, { html: true });
  expect(space.read('sitemap.html')).toContain('/a%C3%B1o?a=%3Cb%3E"><bdi>Title</bdi></a>');
  await space.crawl(site, { html: true });
  space.write('out/sitemap.html', 'mine');
  await expect(space.crawl(site, { html: true })).rejects.toThrow(/did not write/);
});

describe('readSitemap', () => {
  const FULL = {
    url: 'https://example.com/a?b=1&c=2',
    ...{ lastmod: '2024-03-05', changefreq: 'daily', priority: 0, images: ['https://example.com/i.png'] },
    alternates: [{ hreflang: 'es', url: 'https://example.com/es' }],
    videos: [
      {
        thumbnailUrl: 'https://example.com/t.jpg',
        title: '<T>',
        description: ']]>',
        playerUrl: 'https://example.com/p',
      },
    ],
    news: { publication: 'P', language: 'en', publishedAt: '2024-03-05T10:00:00Z', title: 'N' },
  };

  test('gives back every field that writeSitemap took', async () => {
    const { files } = await writeSitemap([FULL], { out: createWorkspace().out });
    expect(await all(files[0])).toEqual([FULL]);
    expect(await all(readFileSync(files[0]))).toEqual([FULL]);
  });

  test.skipIf(!findProgram('xmllint'))('what it reads is well-formed for another parser too', async () => {
    const { files } = await writeSitemap([FULL], { out: createWorkspace().out });
    expect(spawnSync('xmllint', ['--noout', files[0]], { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
  });

  test('follows an index on the web, even one that names itself', async () => {
    const index = ['/sitemap.xml', '/part.gz'].map((path) => `<sitemap><loc>$origin${path}</loc></sitemap>`).join('');
    const site = await serveSite({
      '/sitemap.xml': `<sitemapindex>${index}</sitemapindex>`,
      '/part.gz': { body: gzipSync('https://example.com/\n') },
    });
    expect(await all(`${site.origin}/sitemap.xml`, { env: {} })).toEqual([{ url: 'https://example.com/' }]);
  });

  test.each([
    [Buffer.from('<urlset><url><loc>https://example.com/</loc></url><url>'), /line 1/],
    [Buffer.from('<!doctype html><p>Not found'), /HTML/i],
    ['missing.xml', /Cannot read missing\.xml/],
  ])('refuses a source that is not whole', (source, message) => expect(all(source)).rejects.toThrow(message));
});
