import { expect, test } from 'vitest';
import { parseRetryAfterMs, toSitemapDate } from '../../src/text/dates.ts';

test.each([
  'Sun, 06 Nov 1994 08:49:37 GMT',
  'Sunday, 06-Nov-94 08:49:37 GMT',
  'Sun Nov  6 08:49:37 1994',
  '6 November 1994 00:49:37 PST',
  'Sun, 06 Nov 1994 09:49:37 +0100',
  '1994-11-06T08:49:37.123Z',
  ' 1994-11-06 14:19:37+05:30 ',
])('%s is one moment', (text) => expect(toSitemapDate(text)).toBe('1994-11-06T08:49:37Z'));

test.each(['2024-02-29', '2024-02-29T23:30:00'])('%s has no zone, so it is a day', (text) =>
  expect(toSitemapDate(text)).toBe('2024-02-29'),
);

test.each([
  ...[undefined, '', '0', '120', 'yesterday', '2023-02-29', '2024-13-01', '0000-00-00', '2024-01-01T25:00Z'],
  ...['2024-01-01T10:00+15:00', '9999-12-31T23:00-05:00', '06 Foo 1994 08:49:37 GMT', '06 Nov 1994 08:49:37 XYZ'],
])('%j is no date', (text) => expect(toSitemapDate(text)).toBeUndefined());

test.each([
  ['120', 120_000],
  ['0', 0],
  ['Wed, 01 Jan 2025 00:00:30 GMT', 30_000],
  ['Tue, 31 Dec 2024 00:00:00 GMT', 0],
  ['-5', undefined],
  [undefined, undefined],
])('Retry-After %j is %j ms', (value, waitMs) => expect(parseRetryAfterMs(value, Date.UTC(2025, 0))).toBe(waitMs));
