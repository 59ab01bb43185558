import { expect, test } from 'vitest';
import { OverloadDetector } from '../../src/fetch/overload.ts';

const newTries = () => ({ refusals: 0, widenedBy: 1 });

test('a URL that is refused again while the others answer is no sign of overload', () => {
  const detector = new OverloadDetector(true);
  const broken = newTries();
  expect(detector.noteRefusal(503, broken, true)).toBe('rate');
  detector.noteAnswer(newTries());
  expect(detector.noteRefusal(503, broken, true)).toBeUndefined();
});

test('a URL that is refused again just after another is a sign of overload', () => {
  const detector = new OverloadDetector(true);
  const first = newTries();
  detector.noteRefusal(503, first, true);
  detector.noteRefusal(503, newTries(), true);
  expect(detector.noteRefusal(503, first, true)).toBe('rate');
});
