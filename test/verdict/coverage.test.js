import { expect, test } from 'vitest';
import { isComplete, sawAllLinks } from '../../src/verdict/coverage.ts';
import { decide, doc, ORIGIN, skipped, status } from './facts.js';

// biome-ignore format: one case to a line
test.each([
  ['a plain page', doc('a'), '', undefined, true],
  ['a missing page', status(404), '', undefined, true],
  ['a nofollow link', skipped('nofollow'), '', undefined, true],
  ['a block for all', skipped('robots'), 'User-agent: *\nDisallow: /a', undefined, true],
  ['a page that was rendered', doc('a', { rendered: {} }), '', undefined, true],
  ['a shell that stayed empty', doc('a', { shell: true, rendered: {} }), '', 'shell', false],
  ['a canonical with another scheme', doc('a', { canonicalOrigin: 'http://example.com' }), '', undefined, true],
  ['a block that spares Bingbot', skipped('robots'), 'User-agent: *\nDisallow: /a\nUser-agent: Bingbot\nAllow: /', 'blocked-for-us', true],
  ['a filter', skipped('filter'), '', 'filter', true],
  ['a limit', skipped('max-depth'), '', 'max-depth', false],
  ['a trap', skipped('trap'), '', 'trap', false],
  ['a server error', status(500), '', 'unchecked', false],
  ['a shell', doc('a', { shell: true }), '', 'shell', false],
  ['a page over the size limit', doc('a', { truncated: true }), '', 'truncated', false],
  ['overlong links', doc('a', { overlongLinks: 2 }), '', 'overlong-links', false],
])('coverage with %s', (_, page, robots, gap, complete) => {
  const { coverage } = decide({ '/a': page }, { robots });
  expect(coverage.gaps).toMatchObject(gap ? [{ kind: gap, count: 1, url: `${ORIGIN}/a` }] : []);
  expect([isComplete(coverage), sawAllLinks(coverage)]).toEqual([complete, gap === undefined]);
});

test('a seed that is no page is a gap', () => {
  expect(decide({ '/': status(404), '/a': doc('a') }).coverage.gaps).toMatchObject([{ kind: 'seed' }]);
});
