import { expect, test } from 'vitest';
import { isSameHost, Site } from '../../src/url/site.ts';

const site = new Site({ origin: 'https://example.com', ignoreParams: ['sort'] });
const staged = new Site({ origin: 'http://localhost:3000', publicUrl: 'https://example.com/docs/' });

test.each([
  ['http://example.com/a', 'https://example.com/a'],
  ['https://WWW.example.com:443/a?sort=1', 'https://example.com/a'],
  ['https://user:secret@example.com/a', 'https://example.com/a'],
  ['https://example.com:8443/a', undefined],
  ['https://blog.example.com/', undefined],
  ['https://example.com@other.test/', undefined],
  ['ftp://example.com/', undefined],
])('%s is %s on the site', (text, url) => expect(site.parse(text)).toBe(url));

test.each([
  ['http://localhost:3000/docs/a', '/docs/a'],
  ['https://example.com/docs/a', '/a'],
  ['https://example.com/docs', '/'],
  ['https://example.com/docs?page=2', '/?page=2'],
  ['https://example.com/docs-old/a', undefined],
])('under a public address, %s is %s', (text, path) => expect(staged.parse(text)).toBe(path && staged.at(path)));

test('only the exact public address leads back from a sitemap', () => {
  expect(staged.publicUrlOf(staged.at('/a'))).toBe('https://example.com/docs/a');
  expect(staged.fromPublic('https://example.com/docs/a')).toBe('http://localhost:3000/a');
  expect(staged.fromPublic('http://example.com/docs/a')).toBeUndefined();
});

test.each([
  ['http://www.example.com:8080', true],
  ['https://shop.example.com', false],
])('%s is the same host: %s', (other, same) => expect(isSameHost(new URL(other), new URL(site.origin))).toBe(same));
