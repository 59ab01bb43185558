import { expect, test } from 'vitest';
import { html } from '../support/site.js';
import { crawlRoutes, linking } from './crawl-routes.js';

const dated = (date, headers) => ({ headers: { 'last-modified': date.toUTCString(), ...headers } });
const selfDated = (date) => html('Text', `<meta property="article:modified_time" content="${date.toISOString()}">`);

async function lastmodsOf({ everyPage, ...routes }) {
  const { work } = await crawlRoutes({ '/': linking('/a', '/b'), '/a': everyPage, '/b': everyPage, ...routes });
  return work
    .entries()
    .slice(1)
    .map(({ lastmod }) => lastmod && Date.parse(lastmod));
}

test.each([
  ['a header that echoes the clock', () => dated(new Date())],
  ['a page that prints the time', () => selfDated(new Date())],
  ['the future', dated(new Date('2100-01-01'))],
  ['1970', dated(new Date(0))],
])('takes no date from %s', async (_name, route) => {
  expect(await lastmodsOf({ everyPage: route })).toEqual([undefined, undefined]);
});

test('believes a file saved a moment ago, beside a script that echoes the clock', async () => {
  const saved = new Date(new Date().toUTCString());
  const routes = { '/a': () => dated(new Date()), '/b': dated(saved, { etag: '"1"' }) };
  expect(await lastmodsOf(routes)).toEqual([undefined, saved.getTime()]);
});

test('falls back on an old header when the page prints the time', async () => {
  const old = new Date('2020-02-03T04:05:06Z');
  const route = () => ({ ...dated(old), body: selfDated(new Date()) });
  expect(await lastmodsOf({ everyPage: route })).toEqual([old.getTime(), old.getTime()]);
});
