import { expect, test } from 'vitest';
import { ScriptCache } from '../../../src/fetch/browser/script-cache.ts';

const reply = (more) => ({ status: 200, headers: {}, body: Buffer.alloc(1), receivedAtMs: Date.now(), ...more });

test('the script that was used longest ago makes room', () => {
  const cache = new ScriptCache();
  const large = reply({ body: Buffer.alloc(12 * 1024 * 1024) });
  cache.offer('a', large);
  cache.offer('b', large);
  cache.get('a');
  cache.offer('c', large);
  expect(['a', 'b', 'c'].filter((url) => cache.get(url))).toEqual(['a', 'c']);
});

test.each([{ status: 503 }, { headers: { vary: 'Cookie' } }, { receivedAtMs: 0 }])('%j is not reused', (more) => {
  const cache = new ScriptCache();
  cache.offer('a', reply(more));
  expect(cache.get('a')).toBeUndefined();
});

test("one page's cookie does not reach the next", () => {
  const cache = new ScriptCache();
  cache.offer('a', reply({ headers: { 'set-cookie': 'a=1' } }));
  expect(cache.get('a').headers['set-cookie']).toBeUndefined();
});
