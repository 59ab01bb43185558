// Each stated limit at ten times its size, under a cap on the heap.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { timed } from '../lib/measure.mjs';
import { SITETRAWL, scratch } from '../lib/processes.mjs';

const MIB = 2 ** 20;
const HEAP_MB = 200;
const LINK = '<a href="/a">a</a>';
const OPENING = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';

const FEED_ITEM = '<item><link>/a</link><pubDate>Tue, 05 Mar 2024 06:30:00 GMT</pubDate></item>\n';
const WORDPRESS_LINK = '<link rel="https://api.w.org/" href="/wp-json/">';

const repeated = (count, textOf) => Array.from({ length: count }, (_, i) => textOf(i)).join('\n');

function wordpressList(url) {
  const page = Number(/&page=(\d+)/.exec(url)?.[1] ?? 1);
  const next = `${url.replace(/&page=\d+/, '')}&page=${page + 1}`;
  const body = JSON.stringify([{ link: `/post-${page}`, modified_gmt: '2024-03-05T06:30:00' }]);
  return { body, headers: page < 10_000 ? { link: `<${next}>; rel="next"` } : {} };
}

/** Each case gives its own replies, or undefined for the ordinary one. */
const CRAWLS = {
  '150 MiB of HTML': (url) => url === '/a' && { body: Buffer.alloc(150 * MIB, '<p>words <a href="/b">b</a>') },
  '150 MiB of HTML, gzipped': (url) =>
    url === '/a' && {
      headers: { 'content-encoding': 'gzip' },
      body: gzipSync(Buffer.alloc(150 * MIB, '<div>'), { level: 1 }),
    },
  '640 KiB of headers': (url) => url === '/a' && { headers: { 'x-padding': 'x'.repeat(640 * 1024) } },
  'a URL of 20,470 characters': (url) => url === '/a' && { body: `<a href="/${'x'.repeat(20_470)}">` },
  '100 redirects in a row': (url) => /^\/a{1,100}$/.test(url) && { status: 302, headers: { location: `${url}a` } },
  '5,000 KiB of robots.txt': (url) =>
    url === '/robots.txt' && { body: `User-agent: *\n${'Disallow: /*/none/*.x$\n'.repeat(223_000)}` },
  'Retry-After of 20 minutes': (url) => url === '/a' && { status: 429, headers: { 'retry-after': '1200' } },
  '10,000 clicks deep': (url) =>
    /^\/(?:a|\d{1,4})$/.test(url) && { body: `<a href="/${(Number(url.slice(1)) || 0) + 1}">next</a>` },
  'a million elements in one page': (url) => url === '/a' && { body: '<li>word'.repeat(1_000_000) },
  '500,000 link tags in one page': (url) => url === '/a' && { body: '<link rel=next href=/a>'.repeat(500_000) },
  '2,000 dates in one page': (url) => url === '/a' && { body: '<time datetime="2020-01-02">x</time>'.repeat(2000) },
  '100 MiB in a feed': (url) =>
    url === '/feed'
      ? { body: Buffer.concat([Buffer.from('<rss><channel>'), Buffer.alloc(100 * MIB, FEED_ITEM)]) }
      : { body: `<link rel="alternate" type="application/rss+xml" href="/feed">${url}${LINK}` },
  "20 MiB in a reply of WordPress's API": (url) =>
    url.startsWith('/wp-json/') ? { body: Buffer.alloc(20 * MIB, '[') } : { body: WORDPRESS_LINK + url + LINK },
  "10,000 pages in WordPress's list": (url) =>
    url.startsWith('/wp-json/') ? wordpressList(url) : { body: WORDPRESS_LINK + url + LINK },
};

/** These are audits, with `--check-hosts` for another name of the same server. */
const AUDITS = {
  '200,000 links in one page': (url) => url === '/a' && { body: '<p><a href="/a#x">a link</a>'.repeat(200_000) },
  '20,000 things in JSON-LD': (url) =>
    url === '/a' && {
      body: `<script type="application/ld+json">[${'{"@type":"Article"},'.repeat(20_000)}{}]</script>`,
    },
  'a million URLs for --check-hosts': (url, host) => {
    if (host.startsWith('localhost')) return { body: 'User-agent: *\nDisallow: /' };
    if (url === '/a') return { body: repeated(3400, (i) => `<a href="/p${i}">page</a>`) };
    const other = host.replace('127.0.0.1', 'localhost');
    return { body: repeated(300, (i) => `<link rel="alternate" hreflang="de" href="//${other}${url}-${i}">`) + LINK };
  },
};

const FILES = {
  '500,000 URLs in one sitemap': () =>
    `${OPENING}${repeated(500_000, (i) => `<url><loc>https://example.com/${i}</loc></url>`)}</urlset>`,
  '500 MiB in one sitemap, gzipped': () =>
    gzipSync(
      Buffer.concat([
        Buffer.from(OPENING),
        Buffer.alloc(500 * MIB, `<url><loc>https://example.com/${'x'.repeat(1500)}</loc></url>\n`),
      ]),
      { level: 1 },
    ),
};

async function report(name, args, folder) {
  const [node, main] = SITETRAWL;
  const { wall, megabytes, status, stdout, stderr } = await timed(
    [node, `--max-old-space-size=${HEAP_MB}`, main, ...args],
    folder,
  );
  console.log(
    `${name}: exit ${status}, ${wall.toFixed(1)} s, ${megabytes.toFixed(0)} MB\n  ${(stderr + stdout).replace(/\s+/g, ' ').slice(0, 400)}`,
  );
}

async function reportOnSite(name, special, argsFor) {
  const server = createServer(({ url, headers: { host } }, response) => {
    const { status = 200, headers, body = url + LINK } = special(url, host) || {};
    response
      .on('error', () => {})
      .writeHead(status, { 'content-type': 'text/html', ...headers })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  await report(name, [...argsFor(`http://127.0.0.1:${server.address().port}/`), '--state', 'state'], scratch());
  server.close();
}

export default async function limits() {
  for (const [name, special] of Object.entries(CRAWLS)) await reportOnSite(name, special, (url) => [url]);
  for (const [name, special] of Object.entries(AUDITS))
    await reportOnSite(name, special, (url) => ['audit', url, '--check-hosts', 'localhost']);
  for (const [name, content] of Object.entries(FILES)) {
    const folder = scratch();
    writeFileSync(join(folder, 'sitemap.xml'), content());
    await report(name, ['validate', 'sitemap.xml'], folder);
  }
}
