import { expect, test } from 'vitest';
import { ORIGIN, readPage } from './read-page.js';

const tag = (href) => `<link rel=canonical href="${href}">`;
const header = (href) => ({ link: `<${href}>; rel=canonical` });

test.each([
  ['relative', tag('b#top'), {}, '/dir/b'],
  ['under base', `<base href=/x/>${tag('b')}`, {}, '/x/b'],
  ['in a header, which has no base', '<base href=/x/>', header('b'), '/dir/b'],
  ['said twice', tag('/b'), header(`${ORIGIN}/%62`), '/b'],
  ['after a tracking pixel', `<noscript><img src=p></noscript>${tag('/b')}`, {}, '/b'],
])('%s', (_, html, headers, path) => {
  const { page, links } = readPage(html, headers);
  expect(page.canonical).toMatchObject({ url: ORIGIN + path, onSite: true });
  expect(links).toEqual([ORIGIN + path]);
});

test.each([
  [tag('page?utm_source=a'), undefined],
  [tag(''), undefined],
  ['<link rel=canonical hreflang=es href=/b>', undefined],
  [tag('/a') + tag('/b'), 'conflict'],
  [tag('page') + tag('/b'), 'conflict'],
  [`<head><img src=p>${tag('/b')}</head>`, 'outside-head'],
  [`<head>text${tag('/b')}</head>`, 'outside-head'],
  [tag('ftp://example.com/b'), 'not-http'],
])('%s names no other page (fault: %s)', (html, fault) => {
  const { canonical, ignoredCanonical } = readPage(html).page;
  expect([canonical, ignoredCanonical?.kind]).toEqual([undefined, fault]);
});

test('another site is named but not linked', () => {
  expect(readPage(tag('//other.test/a'))).toMatchObject({
    page: { canonical: { url: 'https://other.test/a', onSite: false } },
    links: [],
  });
});

test('another spelling of the origin is noted', () => {
  const { page } = readPage(tag('http://www.example.com/dir/page'));
  expect([page.canonical, page.canonicalOrigin]).toEqual([undefined, 'http://www.example.com']);
});
