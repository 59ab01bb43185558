import { expect, test } from 'vitest';
import { createFilters } from '../../src/url/filters.ts';

const filters = createFilters({ include: ['/docs', '/blog'], exclude: ['/docs/old'], unlisted: ['/blog/tag'] });

test.each([
  ['/docs/a', undefined, undefined],
  ['/docs/old/a', 'matches --exclude /docs/old', 'matches --exclude /docs/old'],
  ['/shop', 'matches no --include (/docs, /blog)', 'matches no --include (/docs, /blog)'],
  ['/blog/tag/a', undefined, 'matches --unlisted /blog/tag'],
])('%s', (path, fetching, listing) => {
  expect([filters.reasonNotToFetch(path), filters.reasonNotToList(path)]).toEqual([fetching, listing]);
});

test('no patterns rule nothing out', () => {
  expect(createFilters({ include: [], exclude: [], unlisted: [] }).reasonNotToList('/a')).toBeUndefined();
});
