// A finding that has gone counts as fixed only when the audit could have raised it again.
import { expect, test } from 'vitest';
import { NOINDEX, page, plant, robots, urlset, xml } from './sites.js';

const DOWN = { status: 500 };
const sitemapOf = (...paths) => ({ '/sitemap.xml': xml(urlset(['/', ...paths])) });
const indexOf = (...paths) => {
  const parts = paths.map((path) => `<sitemap><loc>$origin${path}</loc></sitemap>`).join('');
  return xml(`<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${parts}</sitemapindex>`);
};

const BROKEN_LINK = { finding: 'broken-link /gone', links: ['/a', '/gone'] };
const NOINDEXED = { finding: 'noindex /a', '/a': page('A', NOINDEX) };
const ORPHAN = { finding: 'orphan /b', listed: ['/b'], '/b': page('B') };
const BLOCKED = { finding: 'blocked-by-robots /a', ...robots('User-agent: *\nDisallow: /a') };
const UNLISTED = { finding: 'not-in-sitemap /a' };
const BAD_FILE = { finding: 'sitemap-invalid /sitemap.xml', '/sitemap.xml': xml('<urlset><url>') };
const BAD_ENTRY = {
  finding: 'sitemap-noindex /a',
  '/a': page('A', NOINDEX),
  '/sitemap.xml': indexOf('/one.xml', '/two.xml'),
  '/one.xml': xml(urlset(['/'])),
  '/two.xml': xml(urlset(['/a'])),
};

/** Audits a site, changes it so that the finding goes, and changes it back. Only a finding that was fixed is then new. */
async function isCalledFixed({ finding, ...routes }, changes, options) {
  const { site, audit } = await plant(routes);
  const original = { ...site.routes };
  const findIn = ({ findings }) =>
    findings.find(({ rule, url }) => `${rule} ${url.replace(site.origin, '')}` === finding);
  expect(findIn(await audit())).toBeDefined();
  site.routes = { ...original, ...changes };
  expect(findIn(await audit(options))).toBeUndefined();
  site.routes = original;
  return findIn(await audit()).isNew;
}

test.each([
  ['a page that is mended', NOINDEXED, { '/a': page('A') }],
  ['a broken link that is taken out', BROKEN_LINK, { '/': page('Home', '', '/a') }],
  [
    'a broken link that is taken out while another page is down',
    BROKEN_LINK,
    { '/': page('Home', '', '/a'), '/a': DOWN },
  ],
  ['an orphan that gains a link', ORPHAN, { '/a': page('A', '', '/b') }],
  ['a page that robots.txt now allows', BLOCKED, robots('')],
  ['a missing entry whose page robots.txt now closes', UNLISTED, robots('User-agent: *\nDisallow: /a')],
  ['a sitemap that is mended', BAD_FILE, sitemapOf('/a')],
  ['a sitemap that is mended while a page is down', BAD_FILE, { ...sitemapOf(), '/a': DOWN }],
  ['a bad sitemap that is deleted', BAD_FILE, { '/sitemap.xml': { status: 404 } }],
  ['a bad entry that is taken out', BAD_ENTRY, { '/two.xml': xml(urlset(['/'])) }],
  ['a bad entry whose sitemap is deleted', BAD_ENTRY, { '/two.xml': { status: 404 } }],
  ['a page that is mended while a sitemap is down', NOINDEXED, { '/a': page('A'), '/sitemap.xml': DOWN }],
])('%s is fixed', async (_, site, changes) => {
  expect(await isCalledFixed(site, changes)).toBe(true);
});

test.each([
  ['a page that is down', NOINDEXED, { '/a': DOWN }],
  ['a page that robots.txt now closes', NOINDEXED, robots('User-agent: *\nDisallow: /a')],
  ['a page that is excluded', BLOCKED, robots(''), { exclude: ['/a'] }],
  [
    'a broken link on a page that is down',
    { finding: 'broken-link /gone', '/a': page('A', '', '/gone') },
    { '/a': DOWN },
  ],
  ['an orphan while some links are unseen', ORPHAN, { '/a': DOWN }],
  ['a bad sitemap that is down', BAD_FILE, { '/sitemap.xml': DOWN }],
  ['a bad entry whose sitemap is down', BAD_ENTRY, { '/two.xml': DOWN }],
])('%s is not fixed', async (_, site, changes, options) => {
  expect(await isCalledFixed(site, changes, options)).toBe(false);
});
