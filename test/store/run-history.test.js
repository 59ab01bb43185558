// The runs and changes that real crawls leave in a site's record.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../src/index.ts';
import { DAY_MS } from '../../src/model/limits.ts';
import { readRecord } from '../../src/store/site-record.ts';
import { serveIndexNow } from '../support/engines.js';
import { linkedSite, setDate, tagged } from '../support/nights.js';
import { anchors, html, numbered, pagesAt } from '../support/site.js';

const START_MS = Date.parse('2025-03-01T02:00:00Z');
const dayOf = ({ atMs }) => (atMs - START_MS) / DAY_MS;

async function recordedSite(paths, routes) {
  const { site, space, crawl } = await linkedSite(paths, routes);
  const read = (query) => readRecord(join(space.state, readdirSync(space.state)[0], 'sitemap.db'), query);
  return {
    site,
    space,
    read,
    crawlOn(day, options) {
      setDate(START_MS + day * DAY_MS);
      return crawl(options);
    },
    runs: () => read((record) => record.runs()),
    eventsOf: (path) => read((record) => record.eventsOf(path)).map((each) => `${each.event} on day ${dayOf(each)}`),
  };
}

test('every crawl is recorded with how it ended, but no dry run or audit is', async () => {
  const { site, space, read, crawlOn, runs } = await recordedSite(numbered(9, '/p'));
  await crawlOn(0);
  await crawlOn(1, { dryRun: true });
  await audit(site.origin, { out: join(space.folder, 'report'), state: space.state });
  site.routes['/'] = html('We will be back soon.');
  await expect(crawlOn(2, { dryRun: true })).rejects.toMatchObject({ code: 'held-back' });
  await expect(crawlOn(2)).rejects.toMatchObject({ code: 'held-back' });
  site.routes['/'] = { status: 404 };
  await expect(crawlOn(3)).rejects.toMatchObject({ code: 'failed' });
  const stop = new AbortController();
  site.routes['/'] = () => stop.abort();
  await expect(crawlOn(4, { signal: stop.signal })).rejects.toMatchObject({ code: 'interrupted' });

  expect(runs()).toMatchObject([
    { outcome: 'accepted', exitCode: 0, listed: 10, added: 10, coverage: { gaps: [] } },
    { outcome: 'held-back', exitCode: 3, listed: 1, removed: 9, message: expect.stringContaining('Held back') },
    { outcome: 'failed', exitCode: 1 },
    { outcome: 'unfinished', exitCode: 130 },
  ]);
  expect(read((record) => record.lastAccepted()).atMs).toBe(START_MS);
  expect(read((record) => record.urlAt('/p0')).listed).toBe(true);
});

test('a failed submission changes the exit code of its own run alone', async () => {
  const key = 'a-key-for-tests';
  const keyFile = { headers: { 'content-type': 'text/plain' }, body: key };
  const { space, crawlOn, runs } = await recordedSite(['/a'], { [`/${key}.txt`]: keyFile });
  const indexNow = await serveIndexNow({ key });
  indexNow.faults.submit = { status: 403 };
  await crawlOn(0);
  await crawlOn(1, { submit: ['indexnow'], env: { ...space.env, ...indexNow.env } });
  expect(runs().map(({ outcome, exitCode }) => `${outcome} ${exitCode}`)).toEqual(['accepted 0', 'accepted 6']);
});

test('a URL that has gone is kept with its changes, which never pass to another URL', async () => {
  const { site, read, crawlOn, eventsOf } = await recordedSite(['/a', '/b']);
  await crawlOn(0);
  site.routes['/b'] = html('A new text');
  await crawlOn(1);
  site.routes['/'] = html(anchors('/a'));
  for (const day of [2, 3, 4, 5]) await crawlOn(day);
  expect(read((record) => record.urlAt('/b'))).toMatchObject({ listed: false, wasFound: false });
  Object.assign(site.routes, { '/': html(anchors('/a', '/c')), ...pagesAt('/c') });
  await crawlOn(6);

  expect(eventsOf('/a')).toEqual(['added on day 0']);
  expect(eventsOf('/b')).toEqual(['added on day 0', 'changed on day 1', 'removed on day 2']);
  expect(eventsOf('/c')).toEqual(['added on day 6']);
  expect(read((record) => record.eventsOf('/b')).at(-1).reason).toBe('unlinked');
});

test("a page's title is kept through a 304 and while it is down, and follows an edit", async () => {
  const { site, read, crawlOn } = await recordedSite(['/a'], { '/a': tagged(html('Text', '', 'First')) });
  const titles = [];
  for (const route of [site.routes['/a'], site.routes['/a'], { status: 500 }, html('Text', '', 'Second')]) {
    site.routes['/a'] = route;
    await crawlOn(titles.length);
    titles.push(read((record) => record.urlAt('/a')).title);
  }
  expect(titles).toEqual(['First', 'First', 'First', 'Second']);
});

test('the record can be read during a run, and shows the last accepted one', async () => {
  const { site, read, crawlOn } = await recordedSite(['/a']);
  await crawlOn(0);
  let seen;
  site.routes['/a'] = () => {
    seen = read((record) => ({ day: dayOf(record.lastAccepted()), listed: record.urlAt('/a').listed }));
    return { status: 404 };
  };
  await crawlOn(1);
  expect(seen).toEqual({ day: 0, listed: true });
});

test('runs are kept for 400 days, and one run under a wrong clock erases none', async () => {
  const { crawlOn, runs, eventsOf } = await recordedSite(['/a']);
  for (const day of [0, 2, 9000, 399, 400]) await crawlOn(day);
  expect(runs().map(dayOf)).toEqual([0, 2, 9000, 399, 400]);
  expect(eventsOf('/a')).toEqual(['added on day 0']);
  for (const day of [401, 402]) await crawlOn(day);
  expect(runs().map(dayOf)).toEqual([2, 9000, 399, 400, 401, 402]);
  expect(eventsOf('/a')).toEqual([]);
});

test('past five changes a page, the oldest runs lose theirs', async () => {
  const paths = numbered(220, '/p');
  const { site, crawlOn, eventsOf } = await recordedSite(paths);
  const editAllOn = (day) => {
    for (const path of paths) site.routes[path] = html(`About ${path}, edition ${'abcdef'[day]}`);
    return crawlOn(day);
  };
  for (const day of [0, 1, 2, 3, 4]) await editAllOn(day);
  expect(eventsOf('/p0')[0]).toBe('added on day 0');
  await editAllOn(5);
  expect(eventsOf('/p0')).toEqual([1, 2, 3, 4, 5].map((day) => `changed on day ${day}`));
});
