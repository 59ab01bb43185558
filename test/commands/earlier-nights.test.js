// Verdicts and holds that depend on what earlier runs saw.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_DOUBT_MS } from '../../src/model/limits.ts';
import { linkedSite, setDate } from '../support/nights.js';
import { anchors, html, numbered, pagesAt } from '../support/site.js';

const PAGES = numbered(9, '/p');
const HELD_BACK = { code: 'held-back' };

test('a page limit that has not changed does not excuse the pages that it now cuts off', async () => {
  const { site, crawl } = await linkedSite(PAGES);
  await crawl({ maxPages: 10 });
  const newer = numbered(9, '/new');
  Object.assign(site.routes, { '/': html(anchors(...newer, ...PAGES)), ...pagesAt(...newer) });
  await expect(crawl({ maxPages: 10, concurrency: 1 })).rejects.toMatchObject(HELD_BACK);
});

test('a new depth limit does not excuse pages that have lost their links', async () => {
  const { site, crawl } = await linkedSite([...PAGES, '/a'], { '/a': html(anchors('/deep')), ...pagesAt('/deep') });
  await crawl();
  site.routes['/'] = html(anchors('/a'));
  await expect(crawl({ maxDepth: 1 })).rejects.toMatchObject(HELD_BACK);
});

test('an older sitemap that is put back is the baseline, even for pages that the record is about to forget', async () => {
  const { site, space, crawl } = await linkedSite(PAGES);
  await crawl();
  const older = space.read('sitemap.xml');
  site.routes['/'] = html('No links');
  for (let run = 0; run < 3; run++) await crawl({ force: true });
  writeFileSync(join(space.out, 'sitemap.xml'), older);
  await expect(crawl()).rejects.toMatchObject(HELD_BACK);
});

test('a copy is not listed while its original is down, but is once that has gone', async () => {
  const { site, space, crawl } = await linkedSite(['/d/', '/d/index.html'], { '/d/index.html': html('About /d/') });
  await crawl();
  site.routes['/d/'] = { status: 500 };
  await crawl();
  expect(space.paths()).toEqual(['/', '/d/']);
  site.routes['/d/'] = { status: 404 };
  await crawl();
  expect(space.paths()).toEqual(['/', '/d/index.html']);
});

test('a clear answer ends an outage, so that the next one is counted from its own start', async () => {
  const { site, space, crawl } = await linkedSite(['/a']);
  await crawl();
  const withThePage = space.read('sitemap.xml');
  for (const status of [500, 404]) {
    site.routes['/a'] = { status };
    await crawl();
  }
  // Only a page that has an entry can keep one.
  writeFileSync(join(space.out, 'sitemap.xml'), withThePage);
  setDate(Date.now() + 2 * MAX_DOUBT_MS);
  site.routes['/a'] = { status: 500 };
  await crawl();
  expect(space.paths()).toEqual(['/', '/a']);
});
