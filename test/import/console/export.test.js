import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readConsoleExport } from '../../../src/import/console/export.ts';
import { SitetrawlError } from '../../../src/model/errors.ts';
import { damaged, xlsx, zip } from '../tables/files.js';

const url = 'https://example.com/a';
const PAGES = `Top pages,Clicks,Impressions,CTR,Position\n${url},5,1234,0.41%,3.2`;
const QUERIES = `Top queries,Clicks,Impressions,CTR,Position\nshoes,1,2,50%,1\n${url},1,2,50%,1`;
const TABLE = `URL,Last crawled\n${url},2024-03-15`;
const METADATA = 'Property,Value\nSitemap,https://example.com/sitemap.xml';
const read = (file, name = 'export') => readConsoleExport(Buffer.from(file), name);
const drilldown = (reason, table = TABLE) =>
  zip({
    'Chart.csv': 'Date,Affected pages\n2024-03-15,1',
    'Table.csv': table,
    'Metadata.csv': `${METADATA}\nIssue,"${reason}"`,
  });
const dated = (dates) =>
  drilldown('Soft 404', `URL,Last crawled\n${dates.map((date) => `${url},"${date}"`).join('\n')}`);

test.each([
  ['a bare CSV file', PAGES],
  [
    'a zip',
    zip({
      'x/Queries.csv': QUERIES,
      'x/Pages.csv': PAGES,
      'x/Filters.csv': `Filter,Value\nPage,${url}`,
      '__MACOSX/x/._Pages.csv': '\0',
    }),
  ],
  [
    'a zip with addresses among its queries',
    zip({ 'a.csv': `Kyselyt,a,b,c,d\nshoes,1,2,3%,4\nwww.example.com,1,2,3%,4\n${url},1,2,3%,4`, 'b.csv': PAGES }),
  ],
  [
    'a zip that compares two pages',
    zip({ 'Filters.csv': `Filter,Value\nPage,${url}\nPage,${url}b`, 'Pages.csv': PAGES }),
  ],
  ['German Excel', `Die häufigsten Seiten;Klicks;Impressionen;CTR;Position\r\n${url};5;1.234;0,41%;3,2`],
  ['an unknown language', `Sivut,Klikkaukset,Näyttökerrat,CTR,Sijainti\n${url},5,1 234,0.41%,3.2`],
  ['a comparison', `Sivut,a,b,c,d,e,f,g,h\n${url},5,6,1200,34,1%,1%,3,3`],
  ['titles and totals', `https://example.com/\n\n${PAGES}\nTotal,5,1234,,`],
  [
    'a workbook',
    xlsx({
      Pages: [
        ['Top pages', 'Clicks', 'Impressions'],
        [url, 5, 1234],
      ],
    }),
  ],
])('reads impressions from %s', (_, file) => {
  expect(read(file)).toEqual([{ kind: 'performance', truncated: false, rows: [{ url, impressions: 1234 }] }]);
});

test.each([
  [999, false],
  [1000, true],
])('%i rows: truncated is %s', (count, truncated) => {
  expect(read(PAGES + `\n${url},1,1,1%,1`.repeat(count - 1))[0].truncated).toBe(truncated);
});

test.each([
  ['Duplicate, Google chose different canonical than user', true],
  ['Duplikat – Google hat eine andere Seite als der Nutzer als kanonische Seite bestimmt', true],
  ['Alternate page with proper canonical tag', false],
])('reads the reason "%s"', (reason, isOtherCanonical) => {
  expect(read(drilldown(reason))).toEqual([
    { kind: 'not-indexed', truncated: false, reason, isOtherCanonical, rows: [{ url, lastCrawled: '2024-03-15' }] },
  ]);
});

test('finds the reason by position in an unknown language', () => {
  expect(
    read(zip({ 'a.csv': TABLE, 'b.csv': 'Omaisuus,Arvo\nSivustokartta,Kaikki\nOngelma,Ei löydy' }))[0].reason,
  ).toBe('Ei löydy');
});

test.each([
  ['example.com-Coverage-Valid-2024-03-20/Table.csv', TABLE],
  ['renamed.zip', zip({ 'Table.csv': TABLE, 'Metadata.csv': METADATA })],
  ['example.com-Coverage-Drilldown-2024-03-20.zip', drilldown('Indexed, though blocked by robots.txt')],
])('%s lists indexed pages', (name, file) => {
  expect(read(file, name)).toEqual([{ kind: 'indexed', truncated: false, rows: [{ url }] }]);
});

test.each([
  [['04.03.2024', '4-Mar-24', 'Mar 4, 2024', '2024/3/4', '45355'], Array(5).fill('2024-03-04')],
  [
    ['3/4/24', '3/15/24'],
    ['2024-03-04', '2024-03-15'],
  ],
  [
    ['04/03/2024', '15/03/2024'],
    ['2024-03-04', '2024-03-15'],
  ],
  [['1970-01-01', '1/1/70', 'N/A', ''], Array(4).fill(undefined)],
])('reads the dates %j', (dates, expected) => {
  expect(read(dated(dates))[0].rows.map((row) => row.lastCrawled)).toEqual(expected);
});

test.each([
  ['Table.csv', TABLE, /^Table.csv, line 1: .*whether its URLs are indexed.*whole zip/],
  ['a-Coverage-Drilldown-2024-03-20/Table.csv', TABLE, /does not say why/],
  ['a-Https-Drilldown-2024-03-20.zip', drilldown('HTTPS not evaluated'), /another report/],
  ['Queries.csv', QUERIES, /line 1: .*queries.*Pages.csv/],
  [
    'overview.zip',
    zip({ 'Critical issues.csv': 'Reason,Source,Validation,Pages\nSoft 404,Website,Passed,3' }),
    /no URLs/,
  ],
  ['count.csv', PAGES.replace('1234', '1.2K'), /line 2: "1.2K" is not a number/],
  ['commas.csv', PAGES.replace('1234', '1,234'), /line 2: .*more cells/],
  ['path.csv', `${PAGES}\n/b,1,1,1%,1`, /line 3: "\/b" is not a full URL/],
  ['dates.zip', dated(['03/04/2024']), /line 2: .*2024-04-03 or 2024-03-04/],
  ['cut.zip', drilldown('Soft 404').subarray(0, 99), /damaged/],
  ['empty.csv', '', /is empty/],
])('refuses %s', (name, file, message) => {
  expect(() => read(file, name)).toThrow(message);
});

test('a damaged export is read or refused in our own words', () => {
  const group = xlsx(
    {
      Table: [
        ['URL', 'Last crawled'],
        [url, { serial: 45366 }],
      ],
      Metadata: [['Issue', 'Soft 404']],
    },
    0,
  );
  const property = fc.property(damaged([PAGES, drilldown('Soft 404'), group]), (bytes) => {
    try {
      read(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(SitetrawlError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
