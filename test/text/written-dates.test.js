import { expect, test } from 'vitest';
import { findWrittenDay, writtenDayCandidates } from '../../src/text/written-dates.ts';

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

test.each(['5-Jun-15', '05JUN2015', '5.6.15', '2015 06 05'])('%j is a date in a cell, but not in a page', (text) => {
  expect(writtenDayCandidates(text)).toEqual(['2015-06-05', '2015-06-05']);
  expect(findWrittenDay(text)).toBeUndefined();
});

test.each(['5 juin 2015', '5 de junio de 2015', '10:30 Jun 05 2015'])('a cell reads %j as a page does', (text) => {
  expect([findWrittenDay(text), ...writtenDayCandidates(text)]).toEqual(Array(3).fill('2015-06-05'));
});

test.each(['https://example.com/2015/06/05/', 'June 2015', 'Jun 5 10:30'])('the cell %j names no day', (cell) => {
  expect(writtenDayCandidates(cell)).toEqual([undefined, undefined]);
});
