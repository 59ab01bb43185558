import { expect, test } from 'vitest';
import { PollDetector } from '../../../src/fetch/browser/polling.ts';

test.each([
  ['one URL again and again', () => '/a', 100, { new: 1, repeat: 2, poll: 17 }],
  ['one URL many times at once', () => '/a', 0, { new: 20 }],
  ['one path with a changing query', (i) => `/a?t=${i}`, 100, { new: 12, poll: 8 }],
  ['many paths', (i) => `/a/${i}`, 100, { new: 20 }],
])('%s', (_, urlOf, gapMs, expected) => {
  const detector = new PollDetector();
  const counts = {};
  for (let i = 0; i < 20; i++) {
    const novelty = detector.classify(urlOf(i), 'GET', i * gapMs);
    counts[novelty] = (counts[novelty] ?? 0) + 1;
  }
  expect(counts).toEqual(expected);
});
