import { expect, test } from 'vitest';
import { fetchSitemaps } from '../../../src/sitemap/read/published.ts';
import { index, SITE } from '../samples.js';

test.each([
  ['an index that lists itself', { a: ['a'] }, ['a', 'index-loop']],
  ['a loop of three', { a: ['b'], b: ['c'], c: ['a'] }, ['a', 'b', 'c', 'index-loop']],
  ['deep nesting', { a: ['b'], b: ['c'], c: ['d'] }, ['a', 'b', 'c', 'part-not-read']],
  ['a part named twice', { a: ['b', 'b'], b: [] }, ['a', 'b']],
  ['an empty entry', { a: [''] }, ['a']],
])('%s', async (_, parts, expected) => {
  const download = async (url) => ({ kind: 'file', url, reply: { body: Buffer.from(index(...parts[url.at(-1)])) } });
  const seen = [];
  for await (const { url, events } of fetchSitemaps([`${SITE}/a`], download)) {
    seen.push(url.at(-1));
    for await (const batch of events) seen.push(...batch.flatMap(({ code }) => code ?? []));
  }
  expect(seen).toEqual(expected);
});
