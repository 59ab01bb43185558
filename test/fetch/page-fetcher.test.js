import { expect, test } from 'vitest';
import { PageFetcher } from '../../src/fetch/page-fetcher.ts';
import { createRequester } from '../../src/fetch/retries.ts';
import { Throttle } from '../../src/fetch/throttle.ts';

test('a request that is not waited for gives its slot back, and leaves the pace alone', async () => {
  const { signal } = new AbortController();
  const throttle = new Throttle(1, signal);
  const visit = ({ url }) =>
    url === '/silent' ? new Promise(() => {}) : Promise.resolve({ page: { kind: 'document' } });
  const fetcher = new PageFetcher(visit, createRequester(throttle, 3, signal), 3);
  expect((await fetcher.fetch({ url: '/silent' }, { waitAtMostMs: 10 })).page.kind).toBe('failure');
  expect((await fetcher.fetch({ url: '/a' })).page.kind).toBe('document');
  expect(throttle.pace).toBeUndefined();
});
