import { describe, expect, test } from 'vitest';
import { readHtml, readPdf } from '../../src/page/document.ts';
import { ORIGIN, PAGE_URL, pathsOf, reader, readPage, replyOf } from './read-page.js';

const refresh = (content) => `<meta http-equiv=Refresh content="${content}">`;
const jsonLd = (value) => `<script type=application/ld+json>${JSON.stringify(value)}</script>`;

test.each([
  ['<a href=a><area href=/b><a href="a#top">', ['/dir/a', '/b'], []],
  ['<iframe src=/a></iframe><frame src=/b>', ['/a', '/b'], []],
  ['<link rel=next href=/a><link rel=alternate hreflang=es href=/b><link rel=icon href=/c>', ['/a', '/b'], []],
  ['<a href=a><a href=#top><base target=_top><base href=/x/><base href=/y/>', ['/x/a', '/x/'], []],
  ['<a href=" /a\n?b=1&amp;c=2&copy=3 ">', ['/a?b=1&c=2&copy=3'], []],
  ['<a href=""><a href=page><a href=//other.test/><a href=tel:1><a href=/cdn-cgi/a>', [], []],
  ['<a href=/a rel="ugc NoFollow"><a href=/b rel=nofollow><a href=/b>', ['/b'], ['/a']],
  ['<a href=/a><meta name=robots content=nofollow>', [], ['/a']],
  ['<a href=/a><meta name=googlebot content=nofollow>', ['/a'], []],
  [refresh('6; url=/a'), ['/a'], []],
  [refresh('0; url=page'), [], []],
  [`<noscript>${refresh('0; url=/a')}</noscript>`, [], []],
])('links of %j', (html, followed, unfollowed) => {
  const { links, nofollowLinks } = readPage(html);
  expect([pathsOf(links), pathsOf(nofollowLinks)]).toEqual([followed, unfollowed]);
});

test('an overlong link is counted, not followed', () => {
  expect(readPage(`<a href=/${'a'.repeat(2047)}>`)).toMatchObject({ page: { overlongLinks: 1 }, links: [] });
});

test.each([
  [refresh('0; url=/a'), {}],
  ['', { refresh: '0; url=/a' }],
  [`<noscript>${refresh('0; url=/b')}</noscript>${refresh('soon')}${refresh('0; url=/a')}`, {}],
])('%j %j is a redirect', (html, headers) => {
  const target = `${ORIGIN}/a`;
  expect(readPage(html, headers).page).toEqual({ kind: 'redirect', status: 200, location: target, target });
});

test.each([
  ['<p>a b</p>', '<div>a\n  <b>&#98;</b></div>', true],
  ['<nav>1</nav>a<footer>1</footer>', '<header>2</header>a<aside>2</aside>', true],
  ['1<main>a</main>1', '2<main>a</main>2', true],
  ['a<script>1</script><!--1--><input value=1>', 'a<style>2</style><!--2--><input value=2>', true],
  ['<main>a</main>', '<main>b</main>', false],
  ['<title>1</title>a', '<title>2</title>a', false],
])('%j and %j have the same main content: %s', (first, second, same) => {
  const [a, b] = [readPage(first).page, readPage(second).page];
  expect(a.fingerprint === b.fingerprint).toBe(same);
  expect(a.bodyHash).not.toBe(b.bodyHash);
});

test('a content selector names the main content', () => {
  const content = { selector: 'p', select: (html) => html[0] };
  const [a, b] = ['a1', 'a2'].map((html) => readHtml(PAGE_URL, replyOf(html), { ...reader, content }).page);
  expect(a).toMatchObject({ fingerprint: b.fingerprint, fingerprintMethod: 'p' });
});

const META_DATE = '<meta property=article:modified_time content=2024-03-03>';

test.each([
  [jsonLd({ dateModified: '2024-01-01' }) + META_DATE, '2024-03-03'],
  [
    jsonLd({ '@graph': [{ '@type': 'Comment', dateModified: '2024-01-01' }, { dateModified: '2024-02-02' }] }),
    '2024-02-02',
  ],
  [jsonLd({ dateModified: '2099-01-01' }) + META_DATE, '2024-03-03'],
  [jsonLd([null, { dateModified: 5 }]), undefined],
  ['<script type=application/ld+json>{</script>', undefined],
])('own date of %s', (html, date) => expect(readPage(html).page.ownDate?.value).toBe(date));

test('headers give validators and a date', () => {
  const lastModified = 'Mon, 01 Jan 2024 00:00:00 GMT';
  expect(readPage('', { etag: '"1"', 'last-modified': lastModified, 'x-robots-tag': 'noindex' }).page).toMatchObject({
    validators: { etag: '"1"', lastModified, signals: 'noindex' },
    headerDate: { value: '2024-01-01T00:00:00Z', trust: 'credible' },
  });
});

describe('a PDF', () => {
  const read = (name, headers) =>
    readPdf(`${ORIGIN}/${name}`, { ...replyOf('%PDF-1.7', headers), truncated: true }, reader);

  test('takes its signals from headers, and leads to its canonical', () => {
    expect(read('a.pdf', { 'x-robots-tag': 'noindex', link: '<a.html>; rel=canonical' })).toMatchObject({
      page: { type: 'pdf', directives: [{ rule: 'noindex' }], canonical: { url: `${ORIGIN}/a.html` } },
      links: [`${ORIGIN}/a.html`],
    });
  });

  test('changes with its size', () => {
    const [a, b] = ['5000', '5001'].map((size) => read('a.pdf', { 'content-length': size }).page);
    expect(a.fingerprint).not.toBe(b.fingerprint);
  });

  test('is no duplicate on the strength of its first bytes', () => {
    expect(read('a.pdf').page.bodyHash).not.toBe(read('b.pdf').page.bodyHash);
  });
});
