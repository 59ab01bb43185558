import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseParamNames, normalisePath, normaliseUrl, parseHttpUrl } from '../../src/url/normalise.ts';

const spell = (path, ignored = []) =>
  normalisePath(new URL(`https://example.com${path}`), normaliseParamNames(ignored));

test.each([
  ['/a#top', '/a'],
  ['/%c3%a9', '/%C3%A9'],
  ['/é 😀', '/%C3%A9%20%F0%9F%98%80'],
  ['/%7Eme/%62', '/~me/b'],
  ['/100%', '/100%25'],
  ['/a|b?c[]=^', '/a%7Cb?c%5B%5D=%5E'],
  ['/a?utm_source=x&b=1&GCLID=2', '/a?b=1'],
  ['/a?fbclid=1', '/a'],
  ['/a?utm_source=x&', '/a'],
  ['/a?PHPSESSID=1', '/a'],
  ['/a;jsessionid=AB12?b=1', '/a?b=1'],
  ['/a/..;jsessionid=1/b', '/b'],
  ['/a?sid=0123456789abcdef0123456789abcdef', '/a'],
])('%s is spelled %s', (path, spelled) => expect(spell(path)).toBe(spelled));

test.each(['/A/', '/a%2Fb', '/a?b=2&a=1', '/a?sid=297', '/a?', '//a', '/a;v=1'])('%s is left alone', (path) =>
  expect(spell(path)).toBe(path),
);

test('ignored parameters go by name or by prefix', () => {
  expect(spell('/?Sort=1&sorted=2&f[a]=3', ['sort', 'f[*'])).toBe('/?sorted=2');
});

test('spelling a second time changes nothing', () => {
  const piece = fc.constantFrom(..."a / . .. ? & = % %2e %2F %41 4 1 ; ;jsessionid=1 utm_a é ' [ \\ #".split(' '));
  const property = fc.property(fc.array(piece), (pieces) => {
    const once = spell(`/${pieces.join('')}`);
    expect(spell(once)).toBe(once);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ['mail', 'mailto:a@example.com'],
  ['a script', 'javascript:void(0)'],
  ['a broken host', 'http://['],
  ['a huge host', `//${'é'.repeat(2000)}.test/`],
])('%s is no http URL', (_, text) => expect(parseHttpUrl(text, 'https://example.com/')).toBeUndefined());

test('a sitemap keeps parameters, but no credentials or fragment', () => {
  expect(normaliseUrl(new URL('https://u:p@example.com/%7e?utm_a=1#b'))).toBe('https://example.com/~?utm_a=1');
});
