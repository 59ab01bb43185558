import { expect, test } from 'vitest';
import { findWrittenDay } from '../../src/text/written-dates.ts';

test.each([
  'Freitag, 5. Juni 2015',
  'By Ann | June 5th, 2015',
  'Jun. 5, 2015',
  'le 05 juin 2015',
  '5 de junio de 2015',
  '05.06.2015 09:54',
  '2015/06/05',
  '2015年6月5日',
])('%j is 5 June 2015', (text) => {
  expect(findWrittenDay(text)).toBe('2015-06-05');
});

test('a day and a month in either order are read only when one order is impossible', () => {
  expect(['25/06/2015', '06/25/2015', '05/06/2015'].map(findWrittenDay)).toEqual([
    '2015-06-25',
    '2015-06-25',
    undefined,
  ]);
});

test.each(['June 2015', '31.02.2015', '5 apples 2015', '5 jui 2015', '3 days ago'])('%j names no day', (text) => {
  expect(findWrittenDay(text)).toBeUndefined();
});
