import { expect, test } from 'vitest';
import { HeaderTimes } from '../../src/verdict/dates/header-times.ts';

const at = (time) => `2025-06-01T${time}Z`;

/** A page whose file was written at `time`, and which states an older date of its own in `field`. */
const pageCopiedAt = (time, field = 'modified', stated = '2024-01-01') => ({
  page: { kind: 'document', headerDate: { value: at(time) } },
  [field]: stated,
});

const findDeployTimes = (pages) => (header) => new HeaderTimes(pages).isContradicted(pages[0].page, header);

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
    pageCopiedAt(time, 'published', `2024-01-0${i + 1}`),
  );
  expect(findDeployTimes(pages)(at('12:10:00'))).toBe(true);
  expect(findDeployTimes(pages.slice(1))(at('12:10:00'))).toBe(false);
});

test('two edits an hour apart are not a deploy', () => {
  expect(findDeployTimes([pageCopiedAt('12:00:00'), pageCopiedAt('13:00:00')])(at('12:00:00'))).toBe(false);
});

/** Eight posts of 2023, whose headers lie `hoursApart` from each other before the crawl. */
const postsWithHeaders = (hoursApart) =>
  Array.from({ length: 8 }, (_, i) => {
    const fetchedAtMs = Date.parse(at('12:00:00'));
    const value = new Date(fetchedAtMs - (i + 1) * hoursApart * 3_600_000).toISOString();
    return { page: { kind: 'document', type: 'html', fetchedAtMs, headerDate: { value } }, published: `2023-03-1${i}` };
  });

test.each([
  ["within a day are a cache's", 2, true],
  ['months apart are edits', 1000, false],
])("old posts' headers that lie %s", (_, hoursApart, isContradicted) => {
  const posts = postsWithHeaders(hoursApart);
  const { page } = posts[2];
  expect(new HeaderTimes(posts).isContradicted(page, page.headerDate.value)).toBe(isContradicted);
  // The site's files are not served through its page cache.
  expect(new HeaderTimes(posts).isContradicted({ ...page, type: 'pdf' }, page.headerDate.value)).toBe(false);
});
