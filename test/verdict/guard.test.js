import { expect, test } from 'vitest';
import { decide, doc, many, ORIGIN, skipped, status, wasListed } from './facts.js';

const siteLosing = (total, lost, page = status(404)) =>
  many(total, (path, i) => ({ page: i < lost ? page : doc(path), previous: wasListed(path) }));

test.each([
  [3, 2, false],
  [6, 3, false],
  [5, 3, true],
  [10, 4, false],
  [10, 5, true],
  [25, 5, false],
  [24, 5, true],
])('of %i URLs that the last run listed, losing %i holds: %s', (total, lost, holds) => {
  const hold = holds ? { cause: 'shrink', baseline: total, notDue: 0, lost, groups: [expect.anything()] } : undefined;
  expect(decide(siteLosing(total, lost)).hold).toEqual(hold);
});

test('the old sitemap is the baseline where there is one', () => {
  const onlyInOld = many(6, () => ({ oldEntry: {} }), '/old');
  expect(decide({ ...siteLosing(50, 0), ...onlyInOld }).hold).toMatchObject({ baseline: 6, lost: 6 });
  expect(decide({ ...siteLosing(10, 10), '/': { page: doc('home'), oldEntry: {} } }).hold).toBeUndefined();
});

test('pages that keep their entries through an outage are no loss', () => {
  expect(decide(siteLosing(10, 10, status(503))).hold).toBeUndefined();
});

test.each([
  ['a filter', 'filter', {}, {}, false],
  ['a new depth limit', 'max-depth', { maxDepth: 2 }, {}, false],
  ['a lower page limit', 'max-pages', { maxPages: 5 }, { maxPages: 6 }, false],
  ['the same depth limit', 'max-depth', { maxDepth: 2 }, { maxDepth: 2 }, true],
  ['robots.txt', 'robots', {}, {}, true],
])('losses to %s', (_, cause, scope, lastRun, holds) => {
  expect(decide(siteLosing(10, 10, skipped(cause)), { scope, lastRun }).hold !== undefined).toBe(holds);
});

test('pages that differed and now have the same content hold the run back', () => {
  expect(decide(siteLosing(10, 6, doc('back soon'))).hold).toEqual({
    cause: 'same-content',
    count: 6,
    example: `${ORIGIN}/p0`,
  });
});

test.each([
  ['each changes in its own way', (path) => ({ page: doc(`new ${path}`), previous: wasListed(path) })],
  ['they were the same before', () => ({ page: doc('after'), previous: wasListed('before') })],
  ['the method changed', (path) => ({ page: doc('x', { fingerprintMethod: '#a' }), previous: wasListed(path) })],
])('changed pages do not when %s', (_, make) => {
  expect(decide(many(10, make)).hold).toBeUndefined();
});
