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
};

const FILES = {
  '500,000 URLs in one sitemap': () =>
    `${OPENING}${Array.from({ length: 500_000 }, (_, i) => `<url><loc>https://example.com/${i}</loc></url>`).join('\n')}</urlset>`,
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
    [node, `--max-old-space-size=${HEAP_MB}`, main, ...args, '--quiet'],
    folder,
  );
  console.log(
    `${name}: exit ${status}, ${wall.toFixed(1)} s, ${megabytes.toFixed(0)} MB\n  ${(stderr + stdout).replace(/\s+/g, ' ').slice(0, 260)}`,
  );
}

export default async function limits() {
  for (const [name, special] of Object.entries(CRAWLS)) {
    const server = createServer(({ url }, response) => {
      const { status = 200, headers, body = url + LINK } = special(url) || {};
      response
        .on('error', () => {})
        .writeHead(status, { 'content-type': 'text/html', ...headers })
        .end(body);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    await report(name, [`http://127.0.0.1:${server.address().port}/`, '--state', 'state'], scratch());
    server.close();
  }
  for (const [name, content] of Object.entries(FILES)) {
    const folder = scratch();
    writeFileSync(join(folder, 'sitemap.xml'), content());
    await report(name, ['validate', 'sitemap.xml'], folder);
  }
}
