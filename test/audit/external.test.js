import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { zip } from '../import/tables/files.js';
import { alarms, plant, raised, robots } from './sites.js';

const drilldown = (reason, urls) =>
  zip({
    'Table.csv': `URL,Last crawled\n${urls.map((url) => `${url},2024-03-15`).join('\n')}`,
    'Metadata.csv': `Property,Value\nSitemap,All known pages\nIssue,"${reason}"`,
  });
const hit = (path, agent = 'Googlebot/2.1', status = 200) =>
  `192.0.2.1 - - [15/Mar/2024:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 10 "-" "Mozilla/5.0 (compatible; ${agent})"\n`;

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
