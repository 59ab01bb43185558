import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { zip } from '../import/tables/files.js';
import { moved } from '../support/site.js';
import { alarms, NOINDEX, page, pageAt, plant, raised, robots } from './sites.js';

const drilldown = (reason, urls) =>
  zip({
    'Table.csv': `URL,Last crawled\n${urls.map((url) => `${url},2024-03-15`).join('\n')}`,
    'Metadata.csv': `Property,Value\nSitemap,All known pages\nIssue,"${reason}"`,
  });
const hit = (path, agent = 'Googlebot/2.1', status = 200, day = 15) =>
  `192.0.2.1 - - [${day}/Mar/2024:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 10 "-" "Mozilla/5.0 (compatible; ${agent})"\n`;

test.each([
  ['Crawled - currently not indexed', 'not-indexed'],
  ['Duplicate, Google chose different canonical than user', 'google-chose-other-canonical'],
])('"%s" is held against an indexable page only', async (reason, rule) => {
  const { site, space, audit } = await plant({ listed: ['/a'] });
  const file = space.write('export.zip', drilldown(reason, [`${site.origin}/a`, `${site.origin}/gone`]));
  const result = await audit({ gsc: [file] });
  expect(raised(result)).toEqual([`warning ${rule} /a`]);
  expect(result.findings[0].evidence).toBe(`Google says "${reason}"; last crawled 2024-03-15`);
});

test('what Google says of another spelling is not held against the page', async () => {
  const { space, audit } = await plant();
  const urls = [
    'http://example.test/a',
    'https://www.example.test/a',
    'https://example.test/a?utm_source=x',
    'https://example.test/',
  ];
  const gsc = [space.write('export.zip', drilldown('Page with redirect', urls))];
  expect(raised(await audit({ gsc, publicUrl: 'https://example.test' }), 'not-indexed')).toEqual([
    'warning not-indexed /',
  ]);
});

test.each([
  [1, ['info no-impressions /a']],
  [1000, []],
])('absence from a performance export of %i rows gives %j', async (rows, expected) => {
  const { site, space, audit } = await plant({ listed: ['/a'] });
  const csv = `Top pages,Clicks,Impressions,CTR,Position${`\n${site.origin}/,1,9,11%,2`.repeat(rows)}`;
  expect(raised(await audit({ gsc: [space.write('Pages.csv', csv)] }))).toEqual(expected);
});

test('an access log shows what Googlebot passed over, and what it knows besides', async () => {
  const { space, audit } = await plant({ listed: ['/a'], ...robots('User-agent: bingbot\nDisallow: /a') });
  const log = hit('/') + hit('/a', 'bingbot/2.0') + hit('/old') + hit('/site.css') + hit('/gone', undefined, 404);
  const result = await audit({ accessLog: [space.write('access.log.gz', gzipSync(log))] });
  expect(alarms(result).filter((finding) => finding.includes('never'))).toEqual(['warning never-crawled /a']);
  expect(raised(result, 'unknown-to-crawl')).toEqual(['info unknown-to-crawl /old']);
  expect(result.notes.join()).toContain('taken at their word');
});

test.each([
  ['--gsc', 'nonsense'],
  ['--gsc', 'Top pages,Clicks,Impressions,CTR,Position\nhttps://other.test/,1,9,11%,2'],
  ['--gsc', undefined],
  ['--access-log', 'nonsense\n'],
  ['--access-log', undefined],
])('%s with %j exits 2 before any request', async (flag, content) => {
  const { site, space, run } = await plant();
  if (content) space.write('given.txt', content);
  const { code, stderr } = await run(flag, 'given.txt');
  expect([code, stderr, site.requests]).toEqual([2, expect.stringContaining('given.txt'), []]);
});

const performance = (origin, clicks) =>
  `Top pages,Clicks,Impressions,CTR,Position\n${Object.entries(clicks)
    .map(([path, count]) => `${origin}${path},${count},900,1%,3`)
    .join('\n')}`;

test('URLs that had clicks are fetched, and those that end at no indexable page are lost, most clicks first', async () => {
  const { site, space, audit } = await plant({
    '/hidden': page('Hidden', NOINDEX),
    '/moved': moved('/a'),
    '/to-hidden': moved('/hidden'),
    '/away': moved('https://other.test/'),
    '/walled': { status: 403 },
    '/failing': { status: 500 },
    ...robots('User-agent: *\nDisallow: /blocked'),
  });
  const clicks = {
    '/gone': 5,
    '/hidden': 70,
    '/moved': 9,
    '/to-hidden': 30,
    '/away': 8,
    '/walled': 7,
    '/failing': 6,
    '/blocked': 2,
    '/unclicked': 0,
  };
  const result = await audit({ gsc: space.write('Pages.csv', performance(site.origin, clicks)) });
  expect(raised(result, 'lost-traffic').map((finding) => finding.split(' ')[2])).toEqual([
    '/hidden',
    '/to-hidden',
    '/failing',
    '/gone',
    '/blocked',
  ]);
  const evidenceOf = (path) =>
    result.findings.find(({ rule, url }) => rule === 'lost-traffic' && url === site.origin + path).evidence;
  expect(evidenceOf('/gone')).toMatch(/clicks; it is now missing \(HTTP 404\)$/);
  expect(evidenceOf('/to-hidden')).toMatch(/it is now a redirect .*, which is marked noindex/);
  expect(raised(result, 'indexed-though-blocked')).toEqual(['warning indexed-though-blocked /blocked']);
  expect([result.causes[0].rule, pageAt(result, '/hidden').clicks, pageAt(result, '/a').clicks]).toEqual([
    'lost-traffic',
    70,
    null,
  ]);
});

test.each([
  ['', ['info no-impressions /a']],
  ['\nCountry,Sweden', []],
])('an export with the filters %j gives %j, and its period is stated', async (filter, expected) => {
  const { site, space, audit } = await plant();
  const files = {
    'Pages.csv': performance(site.origin, { '/': 3 }),
    'Filters.csv': `Filter,Value\nSearch type,Web\nDate,Last 3 months${filter}`,
  };
  const result = await audit({ gsc: space.write('export.zip', zip(files)) });
  expect([raised(result, 'no-impressions'), result.notes.join()]).toEqual([
    expected,
    expect.stringContaining('Last 3 months'),
  ]);
});

test('a page that Google indexed without content is reported', async () => {
  const { site, space, audit } = await plant({ listed: ['/a'] });
  const gsc = space.write('export.zip', drilldown('Page indexed without content', [`${site.origin}/a`]));
  expect(raised(await audit({ gsc }))).toEqual(['warning indexed-without-content /a']);
});

test("only an engine's latest request counts as a refusal, whatever the order of the lines", async () => {
  const { space, audit } = await plant({ links: ['/a', '/b', '/c'], '/b': page('B'), '/c': page('C', NOINDEX) });
  const asked = (path, ...answers) => answers.map(([status, day]) => hit(path, undefined, status, day)).join('');
  const log =
    asked('/', [200, 20], [503, 10]) +
    asked('/a', [429, 20], [200, 10]) +
    asked('/b', [403, 10], [403, 11]) +
    asked('/c', [403, 10]);
  const result = await audit({ accessLog: space.write('access.log', log) });
  expect(raised(result, 'engine-refused')).toEqual(['error engine-refused /b', 'warning engine-refused /a']);
});
