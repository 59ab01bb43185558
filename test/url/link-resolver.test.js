import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LinkResolver } from '../../src/url/link-resolver.ts';
import { Site } from '../../src/url/site.ts';

const site = new Site({ origin: 'https://example.com' });
const BASES = [
  ...['/', '/a', '/b?q=1', '/d/', '/d/a', '/d/b?to=/e/f'].map((path) => site.origin + path),
  'http://example.com/d/a',
  'https://other.test/d/a',
];
const PIECES = ['a', '/', '\\', '.', '..', '?', '#', ' ', '\t', '\0', 'é', 'https:', 'HTTP:', 'example.com', ';'];

test('a cached link equals one resolved afresh, whichever page came first', () => {
  const href = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));
  const resolver = new LinkResolver(site);
  const property = fc.property(href, fc.shuffledSubarray(BASES, { minLength: 4 }), (href, bases) => {
    expect(bases.map((base) => resolver.against(base)(href))).toEqual(
      bases.map((base) => site.parse(href, base) ?? null),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test('links stay right after the cache has filled', () => {
  const resolver = new LinkResolver(site);
  for (let i = 0; i < 20_000; i++) resolver.against(`${site.origin}/${i}/`)('a');
  expect(resolver.against(`${site.origin}/7/`)('a')).toBe(`${site.origin}/7/a`);
});
