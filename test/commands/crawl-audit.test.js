// `--audit`: one crawl for the sitemap and the audit.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tagged } from '../support/nights.js';
import { article, articlesAt, plainLinks } from '../support/prose.js';
import { numbered, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

async function audited(routes) {
  const site = await serveSite(routes);
  const space = createWorkspace();
  const folder = join(space.folder, 'report');
  const report = () => JSON.parse(readFileSync(join(folder, 'audit.json'), 'utf8'));
  const found = (id) => report().findings.flatMap(({ rule, url }) => (rule === id ? url.replace(site.origin, '') : []));
  return { site, space, folder, report, found, crawl: (options) => space.crawl(site, { audit: folder, ...options }) };
}

test.each([
  [false, 2],
  [true, 5],
])('the sitemap is the same as without it, with fromSitemap: %s', async (fromSitemap, listed) => {
  const { site, space, crawl, found } = await audited({
    '/': article('home', `${plainLinks('/a.html', '/gone')}<a rel="nofollow" href="/shy">shy</a>`),
    '/sitemap.xml': plain('$origin/orphan\n$origin/shy\n$origin/a\n'),
    '/orphan': article('orphan', plainLinks('/behind')),
    '/a': article('a'),
    '/a.html': article('a'),
    ...articlesAt('/shy', '/behind'),
  });
  const alone = createWorkspace();
  const { leftOut, complete } = await alone.crawl(site, { fromSitemap });
  for (const added of [listed, 0]) {
    expect(await crawl({ fromSitemap })).toMatchObject({
      leftOut,
      complete,
      added,
      audit: { diagnosis: expect.any(String) },
    });
    expect(space.snapshot()).toEqual(alone.snapshot());
    expect(found('broken-link')).toEqual(['/gone']);
    expect(found('orphan')).toContain('/orphan');
  }
});

test('every page is downloaded once in each run, and the trend grows', async () => {
  const { site, crawl, report } = await audited({ '/': article('home', plainLinks('/a')), '/a': tagged(article('a')) });
  for (let night = 0; night < 3; night++) await crawl();
  expect(site.requests.filter(({ path }) => path === '/a').map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(report().sinceLast).toMatchObject({ new: 0, fixed: 0 });
});

test('the audit is written when the guard holds the sitemap back, and a hub that is down costs no page', async () => {
  const pages = numbered(20, '/p');
  const { site, space, crawl, found } = await audited({
    '/': article('home', plainLinks('/hub')),
    '/hub': article('hub', plainLinks(...pages)),
    ...articlesAt(...pages),
  });
  await crawl();
  const [before, hub] = [space.snapshot(), site.routes['/hub']];
  site.routes['/hub'] = { status: 503 };
  expect(await crawl()).toMatchObject({ listed: 22 });

  site.routes['/hub'] = hub;
  for (const path of pages) delete site.routes[path];
  await expect(crawl()).rejects.toMatchObject({ code: 'held-back' });
  expect(found('broken-link')).toHaveLength(20);
  expect(space.snapshot()).toEqual(before);
});

test('a report that cannot be written costs no sitemap, and a dry run writes none', async () => {
  const { crawl, folder, report } = await audited({ '/': article('home', plainLinks('/a')), ...articlesAt('/a') });
  await crawl({ dryRun: true });
  expect(report).toThrow('ENOENT');
  mkdirSync(join(folder, 'audit.html/in-the-way'), { recursive: true });
  expect(await crawl()).toMatchObject({ listed: 2, warnings: [expect.stringContaining('The audit was not written')] });
});

test("the config file's audit keys apply, and findings leave the exit code alone", async () => {
  const { site, space, found } = await audited({ '/': article('home', plainLinks('/gone', '/old/gone')) });
  const entry = { url: site.origin, out: 'out', audit: 'report', ignore: ['broken-link:/old/'], failOn: 'error' };
  const config = space.write('sites.json', JSON.stringify({ sites: [entry] }));
  for (const command of ['run', site.origin]) {
    expect(await space.run(command, '--config', config)).toMatchObject({ code: 0 });
    expect(found('broken-link')).toEqual(['/gone']);
  }
});
