import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { RemoteThrottle } from '../../src/cluster/remote-throttle.ts';
import { Throttle } from '../../src/fetch/throttle.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));

let throttle;
let remote;
beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  throttle = Object.assign(new Throttle(8, new AbortController().signal), { minGapMs: 1000 });
  remote = new RemoteThrottle(throttle);
});

async function dispatch(thenWaitMs) {
  await throttle.waitForPermit();
  const permit = remote.lastPermit();
  await vi.advanceTimersByTimeAsync(thenWaitMs);
  return permit;
}

/** How long from now each request has to wait. A rendered page's own requests come with no permit. */
async function waitsOf(...given) {
  const nowMs = performance.now();
  const waits = Promise.all(given.map((permit) => remote.take(permit).then(() => performance.now() - nowMs)));
  await vi.runAllTimersAsync();
  return (await waits).sort((a, b) => a - b);
}

test('a job that is taken promptly starts at once, and the gap counts from then', async () => {
  expect(await waitsOf(await dispatch(300), undefined, undefined)).toEqual([0, 1000, 2000]);
});

test('jobs that piled up start a gap apart', async () => {
  expect(await waitsOf(await dispatch(1000), await dispatch(1000), await dispatch(9000))).toEqual([0, 1000, 2000]);
});

test('a Retry-After holds back a job that was already sent', async () => {
  const permit = await dispatch(10);
  remote.noteRetryAfter(5000);
  expect(await waitsOf(permit)).toEqual([5000]);
});
