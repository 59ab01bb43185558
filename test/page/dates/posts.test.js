import { expect, test } from 'vitest';
import { article, prose } from '../../support/prose.js';
import { html } from '../../support/site.js';
import { readPage } from '../read-page.js';

const post = (stamp) => `<div><div><span class="post_date">${stamp}</span></div><div>${prose(stamp)}</div></div>`;
const thread = (...stamps) =>
  html(
    `<div><h1>Topic</h1>${stamps.map(post).join('')}</div><div id="footer"><div><div>Now: 06-15-2025, 12:00 PM</div></div></div>`,
  );
const datesOf = (page) => {
  const { ownDate, publishedDate } = readPage(page).page;
  return [ownDate?.value, publishedDate?.value];
};

test("a thread has the date of its last post, in the order that its other posts show, and not the footer's", () => {
  expect(datesOf(thread('03-28-2024, 10:13 PM', '04-02-2024, 01:20 PM'))[0]).toBe('2024-04-02');
});

test('a thread whose last post has only a relative time has no date', () => {
  expect(datesOf(thread('03-28-2024, 10:13 PM', '03-29-2024, 10:13 PM', '2 hours ago'))).toEqual([
    undefined,
    undefined,
  ]);
});

test('dates that could be read in either order are kept for the site to settle', () => {
  const { ownDate, datesByOrder } = readPage(
    thread('01/02/2024 10:13', '03/02/2024 09:00').replace('06-15', '06-06'),
  ).page;
  expect(ownDate).toBeUndefined();
  expect([datesByOrder.dayFirst.ownDate.value, datesByOrder.monthFirst.ownDate.value]).toEqual([
    '2024-02-03',
    '2024-03-02',
  ]);
});

test("an article's comments do not date it", () => {
  const comments = `<div class="comments">${post('20 May 2024 10:00')}${post('21 May 2024 10:00')}</div>`;
  expect(datesOf(article('Post', comments))).toEqual([undefined, undefined]);
});

const headed = (line) => html(`<main><h1>Post</h1><div>${line}</div><p>${prose(1)}</p></main>`);

test.each([
  ['Ann Lee · March 2, 2024 · 5 min read', [undefined, '2024-03-02']],
  ['Updated <b>March 2, 2024</b>', ['2024-03-02', undefined]],
  ['12.16.2024', [undefined, '2024-12-16']],
  ['Deadline: March 2, 2024', [undefined, undefined]],
  ['2–4 March 2024', [undefined, undefined]],
  ['On March 2, 2024 the bridge opened.', [undefined, undefined]],
  ['June 15, 2025', [undefined, undefined]],
])('under the heading, the unmarked line %s gives %j', (line, dates) => {
  expect(datesOf(headed(line))).toEqual(dates);
});
