import { expect, test } from 'vitest';
import { paragraph, STORY } from '../content/samples.js';
import { ORIGIN, readPage } from '../read-page.js';

const OLD = '2020-01-02';
const NEW = '2023-04-05';
const jsonLd = (thing) => `<script type="application/ld+json">${JSON.stringify(thing)}</script>`;
const time = (day, classes = '') => `<time class="${classes}" datetime="${day}">then</time>`;
const post = (html) => `<title>Story</title><article>${STORY}${html}</article>`;
const item = (day, classes) =>
  `<article><h2><a href="/${day}">Post</a></h2>${time(day, classes)}${paragraph(day)}</article>`;

test.each([
  ['JSON-LD', jsonLd({ '@type': 'Article', datePublished: OLD, dateModified: NEW }), NEW, OLD],
  [
    'meta tags',
    `<meta name="DC.date.issued" content="${OLD}"><meta property="og:updated_time" content="${NEW}">`,
    NEW,
    OLD,
  ],
  [
    'microdata',
    post(`<meta itemprop="dateModified" content="${NEW}"><span itemprop="datePublished">${OLD}</span>`),
    NEW,
    OLD,
  ],
  ['time elements', post(time(OLD, 'published') + time(NEW, 'updated')), NEW, OLD],
  ['a time after the word "updated"', post(`<p>Last updated on ${time(NEW)}</p>`), NEW, undefined],
  ['"published updated"', post(time(OLD, 'published updated')), undefined, OLD],
  ["an article's footer", post(`<footer>${time(OLD)}</footer>`), undefined, OLD],
  ['a byline', post('<p class="byline">Ann, 2. Januar 2020</p>'), undefined, OLD],
  ['two updates', jsonLd({ dateModified: OLD }) + post(time(NEW, 'updated')), NEW, undefined],
  ['an update in the future', jsonLd({ dateModified: '2999-01-01' }) + post(time(NEW, 'updated')), NEW, undefined],
  ['a post that was scheduled', jsonLd({ datePublished: NEW, dateModified: OLD }), NEW, NEW],
  ['a post with a comment', post(`${time(OLD)}<div class="comment">${time(NEW, 'updated')}</div>`), undefined, OLD],
  ['a post with a related post', post(time(OLD)) + item(NEW, 'updated'), undefined, OLD],
  ['a listing', `<h1>Blog</h1>${item(OLD, 'published') + item(NEW, 'updated')}`, undefined, undefined],
  ['a listing of one', `<h1>Blog</h1>${item(OLD, 'published')}`, undefined, undefined],
  [
    'a listing without headings',
    `<ul><li><a href="/a">One post</a> ${time(OLD)}<li><a href="/b">Another</a> ${time(NEW)}</ul>`,
    undefined,
    undefined,
  ],
  [
    'a listing in JSON-LD',
    jsonLd([OLD, NEW].map((day) => ({ '@type': 'BlogPosting', headline: day, datePublished: day }))),
    undefined,
    undefined,
  ],
  ['prose', post(`<p>It was published on ${OLD}, and updated on ${NEW}.</p>`), undefined, undefined],
  ['an event', post(`<p class="event-date">${OLD}</p>`), undefined, undefined],
  ["today's date in the masthead", `<div class="date">15 June 2025</div>${STORY}`, undefined, undefined],
  ['a name that only looks like a date', `<meta name="candidate" content="${OLD}">`, undefined, undefined],
])('the dates in %s', (_, html, modified, published) => {
  const { page } = readPage(html);
  expect([page.ownDate?.value, page.publishedDate?.value]).toEqual([modified, published]);
});

test("the site's feeds and WordPress's API are noted, but not comment feeds or other sites' feeds", () => {
  const feed = (href, title) => `<link rel="alternate" type="application/rss+xml" title="${title}" href="${href}">`;
  const html =
    feed('/feed/', 'Feed') + feed('/a/feed/', 'A Comments Feed') + feed('https://other.example/feed', 'Feed');
  const headers = { link: `<${ORIGIN}/wp-json/>; rel="https://api.w.org/"` };
  expect(readPage(html, headers).dateSources).toEqual({
    feeds: [`${ORIGIN}/feed/`],
    wordpressApi: `${ORIGIN}/wp-json/`,
  });
  expect(readPage('<link rel="alternate" hreflang="de" href="/de">').dateSources).toBeUndefined();
});
