import { expect, test } from 'vitest';
import { Throttle } from '../../src/fetch/throttle.ts';

const FAST = { waitedMs: 10 };
const createThrottle = (ceiling) => new Throttle(ceiling, new AbortController().signal);

/** Gives the limit after `count` replies that each tell of `load`. */
async function limitAfter(throttle, count, load) {
  for (let i = 0; i < count; i++)
    await throttle.run(
      async () => load,
      (result) => result,
    );
  return throttle.limit;
}

test('starts at 2, and rises quickly to its ceiling', async () => {
  const throttle = createThrottle(8);
  expect([throttle.limit, createThrottle(1).limit]).toEqual([2, 1]);
  expect(await limitAfter(throttle, 6, FAST)).toBe(8);
  expect(await limitAfter(throttle, 50, FAST)).toBe(8);
});

test.each([
  ['429', { status: 429 }, 1],
  ['503', { status: 503 }, 1],
  ['a time-out', { timedOut: true }, 1],
  ['slow replies', { waitedMs: 900 }, 8],
])('falls on %s, and recovers', async (_name, load, count) => {
  const throttle = createThrottle(8);
  await limitAfter(throttle, 16, FAST);
  expect(await limitAfter(throttle, count, load)).toBe(4);
  expect(await limitAfter(throttle, 40, FAST)).toBe(8);
});

test('falls once for requests that were refused together', async () => {
  const throttle = createThrottle(8);
  await limitAfter(throttle, 16, FAST);
  const refusal = new Promise((resolve) => setImmediate(resolve, { status: 429 }));
  await Promise.all(
    Array.from({ length: 8 }, () =>
      throttle.run(
        () => refusal,
        (load) => load,
      ),
    ),
  );
  expect(throttle.limit).toBe(4);
});

test('recovers from the slowest pace', async () => {
  const throttle = createThrottle(8);
  expect(await limitAfter(throttle, 4, { status: 429 })).toBe(1);
  expect(await limitAfter(throttle, 80, FAST)).toBe(8);
});

test('is not held down by pages that are slow at any pace', async () => {
  const throttle = createThrottle(8);
  await limitAfter(throttle, 16, FAST);
  expect(await limitAfter(throttle, 120, { waitedMs: 900 })).toBe(8);
});
