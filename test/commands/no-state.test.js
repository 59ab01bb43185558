// Runs whose state is lost, with the old sitemap or with --dates-file.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { linkedSite, setDate } from '../support/nights.js';
import { article, plainLinks, prose } from '../support/prose.js';
import { numbered } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const PATHS = numbered(8, '/p');
const routesOf = (pageOf) => Object.fromEntries(PATHS.map((path) => [path, pageOf(path)]));

describe('with the old sitemap', () => {
  test('a redeploy moves no date, and an edit that the site states is counted', async () => {
    const deployed = (day) =>
      routesOf((path) => ({ body: article(path), headers: { 'last-modified': new Date(day).toUTCString() } }));
    const { site, space, crawl, lastmodOf } = await linkedSite(PATHS, deployed('2024-03-05'));
    await crawl();
    rmSync(space.state, { recursive: true });
    Object.assign(site.routes, deployed('2024-04-09'));
    site.routes['/p1'] = article('new', '', '<meta property="article:modified_time" content="2024-04-08">');
    expect(await crawl()).toMatchObject({ changed: 1 });
    expect(['/p0', '/p1'].map(lastmodOf)).toEqual(['2024-03-05T00:00:00Z', '2024-04-08']);
  });
});

describe('--dates-file', () => {
  async function siteWithFile(routes = routesOf(article)) {
    const { site, space, crawl, lastmodOf } = await linkedSite(PATHS, routes);
    const file = join(space.folder, 'dates.txt');
    const crawlAnew = (options) => {
      for (const folder of [space.state, space.out]) rmSync(folder, { recursive: true, force: true });
      return crawl({ datesFile: file, ...options });
    };
    await crawlAnew();
    return { site, space, file, crawl, crawlAnew, lastmodOf, text: () => readFileSync(file, 'utf8') };
  }

  test('dates pages as a run with state does, night after night', async () => {
    setDate('2025-03-01T03:00:00Z');
    const edition = (banner, edited) =>
      routesOf((path) => article(path, `<p>${prose(banner)}</p>${path === edited ? `<p>${prose('more')}</p>` : ''}`));
    const { site, space, crawlAnew } = await siteWithFile(edition('spring'));
    const withState = createWorkspace();
    await withState.crawl(site);
    const nights = [
      [edition('summer', '/p1'), ['/p1']],
      [{ '/p2': { status: 503 } }, []],
      [{ ...edition('autumn', '/p1'), '/p3': article('/p3', plainLinks('/new')), '/new': article('new') }, []],
      [edition('autumn'), ['/p1']],
    ];
    for (const [night, [routes, edited]] of nights.entries()) {
      setDate(`2025-03-0${night + 2}T03:00:00Z`);
      Object.assign(site.routes, routes);
      const [result, expected] = [await crawlAnew(), await withState.crawl(site)];
      expect(space.entries()).toEqual(withState.entries());
      expect(result.changes).toEqual(expected.changes);
      expect(result.changes.changed).toEqual(expect.arrayContaining(edited.map((path) => site.origin + path)));
    }
  });

  test.each(['\n', '\r\n'])('an unchanged site leaves its bytes alone, with counters and %j', async (lineEnd) => {
    const counted = (path) => (_request, _response, nth) =>
      article(path, `<div>Hits: ${nth}</div><div>${nth} hours ago</div>`);
    const { file, text, crawl, crawlAnew } = await siteWithFile(routesOf(counted));
    const bytes = text().replaceAll('\n', lineEnd);
    writeFileSync(file, bytes);
    expect(await crawlAnew()).toMatchObject({ added: 0, changed: 0 });
    await crawl({ datesFile: file });
    expect(text()).toBe(bytes);
    expect(bytes.match(/^\/\S*/gm)).toEqual(['/', ...PATHS]);
  });

  test('only an accepted run writes it', async () => {
    const { site, text, crawlAnew } = await siteWithFile();
    const bytes = text();
    site.routes['/p0'] = article('edited');
    expect(await crawlAnew({ dryRun: true })).toMatchObject({ changed: 1 });
    for (const path of PATHS) site.routes[path] = { status: 404 };
    await expect(crawlAnew()).rejects.toMatchObject({ code: 'held-back' });
    expect(text()).toBe(bytes);
  });

  test('it beats an older state, and a newer state beats it', async () => {
    setDate('2025-03-01T03:00:00Z');
    const { site, file, text, crawl, lastmodOf } = await siteWithFile();
    const oldText = text();
    setDate('2025-03-02T03:00:00Z');
    site.routes['/p0'] = article('edited');
    await createWorkspace().crawl(site, { datesFile: file });
    for (const day of ['03', '04']) {
      setDate(`2025-03-${day}T03:00:00Z`);
      await crawl({ datesFile: file });
      expect(lastmodOf('/p0')).toBe('2025-03-02T03:00:00Z');
      writeFileSync(file, oldText);
    }
  });

  test('a page that a filter hid is not new', async () => {
    const { file, crawlAnew, lastmodOf } = await siteWithFile();
    rmSync(file);
    await crawlAnew({ exclude: ['/p0'] });
    await crawlAnew();
    expect(lastmodOf('/p0')).toBeUndefined();
  });

  test.each([
    ['a merge conflict', (text) => text.replace('/p1', '<<<<<<< HEAD\n/p1'), /line 5 .* merge conflict/],
    ['a line that is cut short', (text) => text.slice(0, -9), /line 11 .* cut short/],
    ['damaged hashes', (text) => text.replace(/(\/p0\t-\t-\t)..../, '$1'), /line 4 .* hashes are damaged/],
    ['another file', () => 'Shopping list\n', /is not a dates file/],
    ['a newer format', (text) => text.replace('dates 1', 'dates 2'), /A newer sitetrawl/],
  ])('%s is refused before any request, and left as it is', async (_, damage, message) => {
    const { site, file, text, crawlAnew } = await siteWithFile();
    const damaged = damage(text());
    writeFileSync(file, damaged);
    site.requests.length = 0;
    await expect(crawlAnew()).rejects.toThrow(message);
    expect([site.requests, text()]).toEqual([[], damaged]);
  });
});
