// Answers that look like a page and are none, and ordinary pages that look like them.
import { expect, test } from 'vitest';
import { isUnchecked, missingStatusOf } from '../../src/model/answers.ts';
import { CAPS } from '../../src/model/page.ts';
import { createParser, parseReply } from '../../src/page/parse-reply.ts';
import { paragraph, STORY } from './content/samples.js';
import { ORIGIN, PAGE_URL, pathsOf, reader, readPage, replyOf } from './read-page.js';

const HTML = { 'content-type': 'text/html' };
const answer = (body, headers = HTML, status = 200) =>
  parseReply(PAGE_URL, { ...replyOf(body, headers), status }, reader).page;

test.each(['', ' \r\n', '\ufeff'])('a 200 with the body %j is tried again', (body) => {
  expect(answer(body)).toEqual({ kind: 'failure', message: 'HTTP 200 with an empty body', retryable: true });
});

test('a page without text, and an empty file of another type, are answers', () => {
  expect(answer('<html></html>').kind).toBe('document');
  expect(answer('', { 'content-type': 'text/css' }).kind).toBe('other-content');
});

test('a 202 leaves the page unchecked', () => {
  expect(isUnchecked(answer('<p>Please wait</p>', HTML, 202))).toBe(true);
});

test('only some 4xx say that a page has gone', () => {
  const statuses = Array.from({ length: 100 }, (_, i) => 400 + i);
  expect(statuses.filter((status) => missingStatusOf(answer('', HTML, status)))).toEqual([404, 410, 414, 451]);
  expect(statuses.filter((status) => isUnchecked(answer('', HTML, status)))).toHaveLength(96);
});

test.each([
  ['<meta name="robots" content="noindex"><script id="anubis_challenge" type="application/json">{}</script>', 'Anubis'],
  ['<script src="/.within.website/x/cmd/anubis/static/js/main.mjs"></script>', 'Anubis'],
  ['<title>Just a moment...</title><script>go()</script>', 'a firewall'],
  [
    '<title>On Anubis</title><pre>&lt;script id="anubis_challenge" src="/.within.website/x"></pre><script></script>',
    undefined,
  ],
  [`<title>Just a moment</title><script src="/app.js"></script>${STORY}`, undefined],
  ['<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script><p>Hello</p>', undefined],
])('the challenge in %j', (html, challenge) => {
  const page = answer(html);
  expect([page.challenge, isUnchecked(page)]).toEqual([challenge, challenge !== undefined]);
});

test.each([
  ['<title>Page not found | Shop</title><p>Try the search.</p>', 'the title "Page not found | Shop"'],
  ['<title>Shop</title><h1>Seite nicht gefunden</h1>', 'the heading "Seite nicht gefunden"'],
  ['<title>Sidan kunde inte hittas | Butik</title>', 'the title "Sidan kunde inte hittas | Butik"'],
  ['<title>Sayfa Bulunamadı</title>', 'the title "Sayfa Bulunamadı"'],
  ['<title>404</title><p>Sorry, there is nothing here.</p>', 'the title "404"'],
  [`<title>Not Found</title><main>Gone</main><footer>${STORY}</footer>`, 'the title "Not Found"'],
])('%j is an error page', (html, evidence) => {
  expect(answer(html).errorTitle).toBe(`HTTP 200, with ${evidence}`);
});

test.each([
  '<title>How to fix Page Not Found</title><p>Check the link.</p>',
  '<title>Lost and not found</title><p>A poem.</p>',
  '<title>Room 404</title><p>Two beds.</p>',
  `<title>Rooms - 404</title><h1>404</h1>${paragraph('the room')}`,
  '<title>NotFoundException</title><p>Thrown when a key is not found.</p>',
  `<title>404 Not Found | HTTP guide</title>${STORY}`,
  '<title>Not found</title><meta property="article:published_time" content="2020-01-02"><p>A poem.</p>',
  '<title>Not found</title><div id="root"></div><script src="/app.js"></script>',
])('%j is no error page', (html) => {
  expect(answer(html)).toMatchObject({ kind: 'document', errorTitle: undefined });
});

test.each([
  ['<title>Intranet</title><form><input name=u><input type=password></form>', 'login'],
  ['<title>Sign in</title><form><input type=email></form>', 'login'],
  ['<title>Before you continue</title><p>We use cookies.</p><form><button>Accept all</button></form>', 'consent'],
  [`${STORY}<form><input type=password></form>`, undefined],
  ['<title>Signing day</title><form><input type=search></form>', undefined],
  ['<title>Cookies</title><p>Allow them to cool.</p><button>Print</button>', undefined],
  ['<title>Shop</title><p>Hats</p><div>We use cookies. <button>Accept</button></div>', undefined],
])('the gate in %j', (html, gate) => {
  expect(answer(html).gate).toBe(gate);
});

test.each([
  ['<div><p>Whole</body>', true, undefined],
  ['<title>Minified</title><div><p>No end tags are needed</div><p>Bye', undefined, undefined],
  ['<body><main><p>A fatal error', undefined, true],
  ['<p>Cut in <a href="/', undefined, true],
  ['<script>write("</html>', undefined, true],
])('the end of %j', (html, endsProperly, endsOpen) => {
  expect(answer(html)).toMatchObject({ endsProperly, endsOpen });
});

test('a refresh within 5 seconds is a redirect', () => {
  const after = (seconds) => answer(`<meta http-equiv="refresh" content="${seconds}; url=/new">`);
  expect(after(5)).toMatchObject({ kind: 'redirect', status: 200, target: `${ORIGIN}/new`, delaySeconds: 5 });
  expect(after(6).kind).toBe('document');
});

test('links count in declarative shadow DOM, and in no other template', () => {
  const shadow = (html) => `<template shadowrootmode="open">${html}</template>`;
  const inner = '<template><a href="/inert"></a></template><a href="/shadow"></a>';
  const html = `${shadow(inner)}<template>${shadow('<a href="/unused"></a>')}</template><a href="/after"></a>`;
  expect(pathsOf(readPage(html).links)).toEqual(['/shadow', '/after']);
});

test.each([
  ['Thu, 01 Jan 1970 00:00:01 GMT', false],
  ['Tue, 01 Jan 1980 00:00:01 GMT', false],
  ['Fri, 01 Jan 1999 00:00:01 GMT', true],
])('validators with the date %s', (date, areKept) => {
  expect(answer('Hello', { ...HTML, etag: '"1"', 'last-modified': date }).validators !== undefined).toBe(areKept);
});

test.each([
  ['alternates', 'alternates', (i) => `<link rel="alternate" hreflang="en" href="/${i}">`],
  ['resources', 'details', (i) => `<script src="/${i}.js"></script>`],
  ['images', 'images', (i) => `<img src="/${i}.png">`],
  ['videos', 'videos', (i) => `<video src="/${i}.mp4" poster="/p.png"></video>`],
  ['elements', 'article', () => '<meta>'],
])('the cap on %s is named when it is passed', async (cap, extra, make) => {
  const parser = await createParser({ site: { origin: ORIGIN }, extras: [extra] });
  const head = cap === 'videos' ? '<title>A</title><meta name="description" content="B">' : '';
  const capsHit = (length) => {
    const html = head + Array.from({ length }, (_, i) => make(i)).join('');
    return parseReply(PAGE_URL, replyOf(html, HTML), parser).page.capsHit;
  };
  expect([capsHit(CAPS[cap]), capsHit(CAPS[cap] + 1)]).toEqual([undefined, [cap]]);
});

test.each([
  'https://ann:secret@example.com/a',
  '//secret@other.example/a',
  'https://ann:secret/1@example.com/a',
  'ftp://ann:secret@example.com/a',
  'ann:secret@example.com/a',
])('the login in %s is not kept', async (url) => {
  const parser = await createParser({ site: { origin: ORIGIN }, extras: ['details', 'alternates'] });
  const replies = [
    replyOf(`<link rel="canonical" href="${url}"><link rel="alternate" hreflang="de" href="${url}">`, HTML),
    replyOf('Hello', { ...HTML, etag: '"1"', link: `<${url}>; rel="canonical"` }),
    replyOf(`<meta http-equiv="refresh" content="0; url=${url}">`, HTML),
    { ...replyOf('', { location: url }), status: 301 },
  ];
  expect(JSON.stringify(replies.map((reply) => parseReply(PAGE_URL, reply, parser)))).not.toContain('secret');
});

test('an @ in a path is no login', () => {
  const { canonical } = answer('<link rel="canonical" href="https://example.com:443/@ann">');
  expect(canonical.source).toContain('https://example.com:443/@ann');
});
