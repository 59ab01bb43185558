import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../src/index.ts';
import { linkedSite } from '../support/nights.js';
import { article, articlesAt, prose } from '../support/prose.js';
import { html, numbered } from '../support/site.js';

const PATHS = numbered(20, '/p');

async function rulesFound(site, { folder, env }, state) {
  const { findings } = await audit(site.origin, { out: join(folder, 'report'), state, env });
  return findings.map(({ rule }) => rule);
}

test.each([
  ['six pages, by the sitemap alone', 6, 'no-state'],
  ['every page, by what the crawls saw', 20, 'state'],
])('the audit accepts the dates of a release that changed %s', async (_, count, state) => {
  const { site, space, crawl } = await linkedSite(PATHS, articlesAt(...PATHS));
  await crawl();
  for (const path of PATHS.slice(0, count)) site.routes[path] = article(`${path} anew`);
  await crawl();
  const body = space.read('sitemap.xml').replace(/:\d\d:\d\dZ/g, ':00:00Z');
  site.routes['/sitemap.xml'] = { headers: { 'content-type': 'application/xml' }, body };
  expect(await rulesFound(site, space, join(space.folder, state))).not.toContain('lastmod-untrustworthy');
});

test("a tracker's issues are no near duplicates, though all but their comments is the same", async () => {
  const text = (topic) =>
    numbered(4, topic)
      .map((each) => `<p>${prose(each)}</p>`)
      .join('');
  const issue = (path) =>
    html(`<h1>Issue ${path}</h1>${text('rules')}<div class="comments">${text(path)}</div>`, '', path);
  const { site, space } = await linkedSite(PATHS, Object.fromEntries(PATHS.map((path) => [path, issue(path)])));
  expect(await rulesFound(site, space, space.state)).not.toContain('near-duplicate');
});
