import { expect, test } from 'vitest';
import { linksToDeeperSelf, patternLike, segmentRepeats, variantLeadsTo } from '../../src/url/traps.ts';

const at = (path) => `https://example.com${path}`;

test.each([
  ['/', 0],
  ['/a/b?c=/a/a', 1],
  ['/a/b/a/b/a', 3],
])('%s repeats a segment %i times', (path, repeats) => expect(segmentRepeats(at(path))).toBe(repeats));

test.each([
  ['/a/more/', '/a/more/more/', true],
  ['/x/page.html', '/x/x/page.html', true],
  ['/a/', '/a/b/', false],
  ['/a/index.html', '/bb/index.html', false],
])('%s to %s is a link to a deeper self: %s', (path, link, expected) => {
  expect(linksToDeeperSelf(at(path), [at(link)])).toBe(expected);
});

test.each([
  ['/shop?colour=red', '/item/1', true],
  ['/shop?colour=red', '/shop', true],
  ['/shop?colour=red', '/shop?colour=red&page=2', true],
  ['/shop?n=1', '/shop?n=2', true],
  ['/shop?colour=red', '/shop?colour=blue', false],
  ['/shop?colour=red', '/shop?colour=red&size=4', false],
  ['/shop?colour=red', '/shop?colour=blue&page=2', false],
])('the variant %s leads to %s: %s', (variant, link, leads) =>
  expect(variantLeadsTo(at(variant), at(link))).toBe(leads),
);

test.each([
  ['/calendar?month=1', '/calendar?'],
  ['/a/b/b/b/', '/a/b/b'],
  ['/events/2031/05/day', '/events/*/*/'],
  ['/day-17', '/day-*'],
  ['/a$&b$$1', '/a$&b$$*'],
])('%s is covered by %s', (path, pattern) => expect(patternLike(at(path))).toBe(pattern));
