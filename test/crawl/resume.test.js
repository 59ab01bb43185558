import { cpSync, rmSync, watch } from 'node:fs';
import { expect, test } from 'vitest';
import { linkedSite, setDate } from '../support/nights.js';
import { anchors, html, numbered } from '../support/site.js';

/** Crawls / and /a, and is stopped at /b, by its time budget if it has one. */
async function unfinishedRun(options = {}) {
  const stop = new AbortController();
  const night = await linkedSite(['/a'], {
    '/a': html(anchors('/b')),
    '/b': () => (options.maxTime ? undefined : stop.abort()),
  });
  const outcome = await night.crawl({ ...options, signal: stop.signal }).catch((error) => error);
  night.site.routes['/b'] = html('B');
  return { ...night, outcome };
}

test.each([
  ['resumes within a day', '2024-05-01T23:00Z', {}, 1],
  ['starts afresh after a day', '2024-05-02T01:00Z', {}, 2],
  ['starts afresh in another scope', '2024-05-01T01:00Z', { exclude: ['/x'] }, 2],
])('an interrupted run %s', async (_, time, options, timesAsked) => {
  setDate('2024-05-01T00:00Z');
  const { site, crawl, outcome } = await unfinishedRun();
  expect(outcome.code).toBe('interrupted');
  setDate(time);
  expect((await crawl(options)).listed).toBe(3);
  expect(site.asked('/a')).toBe(timesAsked);
});

test('a run that used up its time writes nothing, and the next carries on', async () => {
  const { site, space, crawl, outcome } = await unfinishedRun({ maxTime: 2 });
  expect(outcome).toMatchObject({ complete: false, files: [], warnings: [expect.stringContaining('--max-time')] });
  expect(space.snapshot()).toEqual({});
  expect((await crawl({ maxTime: 50 })).listed).toBe(3);
  expect(site.asked('/a')).toBe(1);
});

test('the time budget does not cut off the check of a recent date', async () => {
  const echo = () => ({ headers: { 'last-modified': new Date().toUTCString() } });
  const { crawl } = await linkedSite([], { '/': echo });
  expect((await crawl({ maxTime: 1 })).listed).toBe(1);
});

test('a dry run leaves an unfinished run to be resumed', async () => {
  const { site, crawl } = await unfinishedRun();
  await crawl({ dryRun: true, exclude: ['/a'] });
  await crawl({ dryRun: true });
  await crawl();
  expect(site.asked('/a')).toBe(1);
});

test.each([
  ['grows', 3, 2],
  ['shrinks', 2, 3],
])('SIGKILL at any moment does no harm to a split sitemap that %s', async (_, perFileBefore, perFile) => {
  let seed = 20_240_501 + perFile;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const paths = numbered(60, '/p');
  const { site, space, crawl } = await linkedSite(paths);
  await crawl({ maxUrlsPerFile: perFileBefore });
  const folders = [space.out, space.state];
  for (const folder of folders) cpSync(folder, `${folder}-before`, { recursive: true });
  let onRequest = () => {};
  for (const path of paths) {
    site.routes[path] = () => {
      onRequest();
      return { headers: { 'last-modified': 'Mon, 04 Mar 2019 05:06:07 GMT' }, body: html(`New ${path}`) };
    };
  }
  await crawl({ maxUrlsPerFile: perFile });
  const undisturbed = space.snapshot();

  let kills = 0;
  for (const moment of ['request', 'staged', 'renamed', 'renamed', 'index']) {
    for (const folder of folders) {
      rmSync(folder, { recursive: true });
      cpSync(`${folder}-before`, folder, { recursive: true });
    }
    const child = space.start(
      site.origin,
      '--out',
      space.out,
      '--state',
      space.state,
      '--max-urls-per-file',
      `${perFile}`,
    );
    let countdown = moment === 'index' ? 0 : random(moment === 'request' ? 60 : 15);
    const passed = (kind) => kind === moment && countdown-- === 0 && child.kill('SIGKILL');
    onRequest = () => passed('request');
    const watcher = watch(space.out, (_event, name) =>
      passed(name === 'sitemap.xml' ? 'index' : name.startsWith('.') ? 'staged' : 'renamed'),
    );
    if ((await child.done).code === 'SIGKILL') kills++;
    watcher.close();

    expect(space.paths().length, moment).toBeGreaterThan(0);
    for (const [name, text] of Object.entries(space.snapshot())) {
      if (!name.startsWith('.')) expect(text, name).toMatch(/^<\?xml.*<\/(urlset|sitemapindex)>\s*$/s);
    }
    await crawl({ maxUrlsPerFile: perFile });
    expect(space.snapshot(), moment).toEqual(undisturbed);
  }
  expect(kills).toBeGreaterThan(0);
});
