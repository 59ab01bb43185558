import { expect, test } from 'vitest';
import { findDeployTimes } from '../../src/verdict/dates/deploy-times.ts';

const at = (time) => `2025-06-01T${time}Z`;

/** A page whose file was written at `time`, and which states an older date of its own in `field`. */
const pageCopiedAt = (time, field = 'ownDate', stated = '2024-01-01') => ({
  page: { kind: 'document', headerDate: { value: at(time) }, [field]: { value: stated } },
});

test.each([
  ['11:49:59', false],
  ['11:59:59', true],
  ['12:05:00', true],
  ['12:10:00', true],
  ['12:20:00', false],
])('a deploy seen between 12:00 and 12:10 explains a file written at %s: %s', (time, isDeploy) => {
  const isDeployTime = findDeployTimes([pageCopiedAt('12:00:01'), pageCopiedAt('12:09:59')]);
  expect(isDeployTime(at(time))).toBe(isDeploy);
});

test('the pages of a deploy that runs across 12:10 are counted together', () => {
  const isDeployTime = findDeployTimes([pageCopiedAt('12:09:59'), pageCopiedAt('12:10:01')]);
  expect(['12:09:58', '12:10:02'].map(at).map(isDeployTime)).toEqual([true, true]);
});

test('so are the days of publication, of which it takes three', () => {
  const pages = ['12:09:58', '12:09:59', '12:10:01'].map((time, i) =>
    pageCopiedAt(time, 'publishedDate', `2024-01-0${i + 1}`),
  );
  expect(findDeployTimes(pages)(at('12:10:00'))).toBe(true);
  expect(findDeployTimes(pages.slice(1))(at('12:10:00'))).toBe(false);
});

test('two edits an hour apart are not a deploy', () => {
  expect(findDeployTimes([pageCopiedAt('12:00:00'), pageCopiedAt('13:00:00')])(at('12:00:00'))).toBe(false);
});
