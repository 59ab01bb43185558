import { expect, test } from 'vitest';
import { Pacer } from '../../src/crawl/pacer.ts';

const FAST = { waitedMs: 10 };
const createPacer = (ceiling) => new Pacer(ceiling, new AbortController().signal);

/** Gives the limit after `count` replies that each tell of `load`. */
async function limitAfter(pacer, count, load) {
  for (let i = 0; i < count; i++)
    await pacer.run(
      async () => load,
      (result) => result,
    );
  return pacer.limit;
}

test('starts at 2, and rises quickly to its ceiling', async () => {
  const pacer = createPacer(8);
  expect([pacer.limit, createPacer(1).limit]).toEqual([2, 1]);
  expect(await limitAfter(pacer, 6, FAST)).toBe(8);
  expect(await limitAfter(pacer, 50, FAST)).toBe(8);
});

test.each([
  ['429', { status: 429 }, 1],
  ['503', { status: 503 }, 1],
  ['a time-out', { timedOut: true }, 1],
  ['slow replies', { waitedMs: 900 }, 8],
])('falls on %s, and recovers', async (_name, load, count) => {
  const pacer = createPacer(8);
  await limitAfter(pacer, 16, FAST);
  expect(await limitAfter(pacer, count, load)).toBe(4);
  expect(await limitAfter(pacer, 40, FAST)).toBe(8);
});

test('falls once for requests that were refused together', async () => {
  const pacer = createPacer(8);
  await limitAfter(pacer, 16, FAST);
  const refusal = new Promise((resolve) => setImmediate(resolve, { status: 429 }));
  await Promise.all(
    Array.from({ length: 8 }, () =>
      pacer.run(
        () => refusal,
        (load) => load,
      ),
    ),
  );
  expect(pacer.limit).toBe(4);
});

test('recovers from the slowest pace', async () => {
  const pacer = createPacer(8);
  expect(await limitAfter(pacer, 4, { status: 429 })).toBe(1);
  expect(await limitAfter(pacer, 80, FAST)).toBe(8);
});

test('is not held down by pages that are slow at any pace', async () => {
  const pacer = createPacer(8);
  await limitAfter(pacer, 16, FAST);
  expect(await limitAfter(pacer, 120, { waitedMs: 900 })).toBe(8);
});
