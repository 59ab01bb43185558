import { expect, test } from 'vitest';
import { canonicalTo, DAY, decide, doc, NOINDEX, NOW, ORIGIN, skipped, status, wasListed } from './facts.js';

test.each([
  [doc('a'), undefined],
  [doc('a', NOINDEX), 'noindex'],
  [doc('a', { ...NOINDEX, ...canonicalTo('/') }), 'noindex'],
  [doc('a', canonicalTo('/')), 'non-canonical'],
  [doc('a', canonicalTo('/gone')), undefined],
  [{ kind: 'redirect', status: 301, location: `${ORIGIN}/`, target: `${ORIGIN}/` }, 'redirect'],
  [{ kind: 'other-content', status: 200, contentType: 'image/png' }, 'not-a-page'],
  [status(410), 'not-found'],
  [status(503), 'not-checked'],
  [skipped('robots'), 'blocked-by-robots'],
  [skipped('nofollow'), 'nofollow-only'],
  [skipped('max-depth'), 'excluded'],
])('%j is %s', (page, reason) => {
  const { rows, reasonOf } = decide({ '/a': page, '/gone': status(404) });
  expect([reasonOf('/a'), rows['/a'].listed]).toEqual([reason, reason === undefined]);
});

test('of equal bodies with one stem, the one with the fewest parameters is listed', () => {
  const { rows, reasonOf } = decide({
    '/p?b=1': doc('x'),
    '/p/index.html': doc('x'),
    '/p?a=1': doc('x'),
    '/q': doc('x'),
  });
  expect(['/p?b=1', '/p/index.html', '/p?a=1', '/q'].map(reasonOf)).toEqual([
    'duplicate',
    undefined,
    'duplicate',
    undefined,
  ]);
  expect(rows['/p?b=1'].verdict.original).toBe(rows['/p/index.html'].id);
});

test('a page that is left out itself makes no other a duplicate', () => {
  const { reasonOf } = decide({ '/p': doc('x'), '/p/': doc('x') }, { scope: { unlisted: ['/p$'] } });
  expect([reasonOf('/p'), reasonOf('/p/')]).toEqual(['excluded', undefined]);
});

test('it counts what was added, changed and removed, and keeps the title of a page that has gone', () => {
  const { counts, rows, leftOut } = decide({
    '/': { page: doc('home'), previous: wasListed('home') },
    '/new': doc('new', { title: 'New' }),
    '/edited': {
      page: doc('after'),
      previous: wasListed('before'),
      blockChange: { before: Uint32Array.of(5), after: Uint32Array.of(9) },
    },
    '/gone': { page: status(404), previous: { ...wasListed('gone'), title: 'Gone' } },
    '/long-gone': { previous: { listed: false, missedRuns: 1 } },
  });
  expect(counts).toEqual({ listed: 3, kept: 0, added: 1, changed: 1, removed: 1 });
  expect([rows['/new'].title, rows['/gone'].title]).toEqual(['New', 'Gone']);
  expect(leftOut).toMatchObject([{ reason: 'not-found', count: 1, example: `${ORIGIN}/gone` }]);
});

test('after a move to another address, every page is added', () => {
  const urls = { '/': { page: doc('home'), previous: wasListed('home') } };
  expect(decide(urls, { lastRun: { base: 'http://example.com' } }).counts.added).toBe(1);
});

test.each([
  [2, 3],
  [3, undefined],
])('a URL that was missed in %i runs is then missed in %s', (missedRuns, expected) => {
  const { rows } = decide({ '/a': { previous: { ...wasListed('a'), listed: false, missedRuns } } });
  expect(rows['/a']?.missedRuns).toBe(expected);
});

test.each([
  ['for the first time', undefined, true],
  ['for 7 days', NOW - 7 * DAY, true],
  ['for longer', NOW - 7 * DAY - 1, false],
])('a listed page that gives no answer %s is not-checked, and listed: %s', (_, sinceMs, listed) => {
  const previous = wasListed('a', { lastmod: '2020-01-01', doubt: sinceMs && { sinceMs, cause: 'failure' } });
  const { rows, counts } = decide({ '/a': { page: status(503), previous } });
  expect(rows['/a']).toMatchObject({ listed, verdict: { reason: 'not-checked' }, lastmod: '2020-01-01' });
  expect(counts.kept).toBe(Number(listed));
});

test('a page that gives no answer is not listed when it never was, or a filter now leaves it out', () => {
  const urls = { '/a': status(503), '/b': { page: status(503), previous: wasListed('b') } };
  const { rows } = decide(urls, { scope: { unlisted: ['/b'] } });
  expect([rows['/a'].listed, rows['/b'].listed]).toEqual([false, false]);
});

const ONLY_US = 'User-agent: sitetrawl\nDisallow: /hub';

test.each([
  ['a page that no longer links it', doc('hub'), '', 'unlinked'],
  ['a page that has gone', status(404), '', 'unlinked'],
  ['a page that is blocked for all', skipped('robots'), 'User-agent: *\nDisallow: /hub', 'unlinked'],
  ['a page that is blocked for us alone', skipped('robots'), ONLY_US, 'not-checked'],
  ['a script shell', doc('hub', { shell: true }), '', 'not-checked'],
  ['a filter', skipped('filter'), '', 'excluded'],
  ['a limit', skipped('max-pages'), '', 'excluded'],
])('a URL two steps behind %s has the reason that goes with that', (_, hub, robots, reason) => {
  const urls = {
    '/hub': { page: hub, previous: wasListed('hub'), previousLinks: ['/step', '/'] },
    '/step': { previous: wasListed('step'), previousLinks: ['/leaf'] },
    '/leaf': { previous: wasListed('leaf') },
    '/elsewhere': { previous: wasListed('elsewhere') },
  };
  const { reasonOf } = decide(urls, { robots });
  expect(['/leaf', '/elsewhere', '/'].map(reasonOf)).toEqual([reason, 'unlinked', undefined]);
});
