import { expect, test } from 'vitest';
import { linksToDeeperSelf, segmentRepeats } from '../../src/url/traps.ts';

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
