import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linkedSite } from '../support/nights.js';
import { html } from '../support/site.js';

async function noticesOf(crawl, options) {
  const notices = [];
  await crawl({ ...options, onNotice: (text) => notices.push(text) });
  return notices;
}

test('a second sitemap from the same state gets a notice', async () => {
  const { space, crawl } = await linkedSite(['/a']);
  await crawl();
  expect(await noticesOf(crawl)).toEqual([]);
  expect(await noticesOf(crawl, { out: join(space.folder, 'other'), dryRun: true })).toEqual([
    expect.stringContaining(`wrote to ${space.out}. To keep two sitemaps of one site, give each its own --state.`),
  ]);
});

test('files that an earlier option wrote are named while they go stale', async () => {
  const { space, crawl } = await linkedSite(['/a']);
  const staleIn = async (options) => (await noticesOf(crawl, options)).filter((text) => text.includes('not updated'));
  await crawl({ news: true, html: true });
  expect(await staleIn({ news: true, html: true })).toEqual([]);
  expect(await staleIn()).toEqual([
    expect.stringContaining('sitemap-news.xml was not updated'),
    expect.stringContaining('sitemap.html was not updated'),
  ]);
  space.write('out/sitemap.html', html("The site's own page"));
  expect(await staleIn({ news: true })).toEqual([]);
});

test.each([
  ['crawl', 'public/sitemap.xml'],
  ['audit', 'public/audit.html'],
])('%s refuses --out %s before any request', async (command, out) => {
  const { site, space } = await linkedSite(['/a']);
  const { code, stderr } = await space.run(command, site.origin, '--out', out);
  expect([code, site.requests, existsSync(join(space.folder, 'public'))]).toEqual([2, [], false]);
  expect(stderr).toContain('Did you mean --out public?');
});

test('explain names the seed of the run that never came to a page', async () => {
  const { site, space } = await linkedSite(['/a', '/blog/']);
  await space.run(`${site.origin}/blog/`);
  expect((await space.run('explain', `${site.origin}/a`)).stdout).toMatch(/which\s+started\s+at\s+\/blog\//);
});

test('explain points to --render for a script shell', async () => {
  const { site, space } = await linkedSite(['/app'], {
    '/app': html('<div id="app"></div><script src="/a.js"></script>'),
  });
  expect((await space.run('explain', `${site.origin}/app`, '--render', 'never')).stdout).toMatch(
    /Add\s+--render\s+auto/,
  );
});
