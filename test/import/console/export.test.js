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
  ['a comparison', `Sivut,a,b,c,d,e,f,g,h\n${url},2,3,1200,34,1%,1%,3,3`],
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
])('reads clicks and impressions from %s', (_, file) => {
  const rows = [{ url, impressions: 1234, clicks: 5 }];
  expect(read(file)).toMatchObject([{ kind: 'performance', truncated: false, rows }]);
});

test('takes no other column for clicks that were removed', () => {
  expect(read(`Top pages,Visits,Impressions\n${url},7,1234`)[0].rows).toEqual([{ url, impressions: 1234, clicks: 0 }]);
});

test.each([
  ['Filter,Value\nSearch type,Web\nDate,Last 3 months', 'Last 3 months', []],
  [
    'Filter,Value\nSearch type,Web\nDate,"Jan 1, 2024-Feb 2, 2024"\nPage,+/blog/',
    'Jan 1, 2024-Feb 2, 2024',
    ['Page: +/blog/'],
  ],
  ['Filter,Value\nSearch type,Image\nDate,Last 7 days', 'Last 7 days', ['Search type: Image']],
  ['Filter,Value\nCountry,Sweden\nSearch type,Web\nDate,Last 7 days', 'Last 7 days', ['Country: Sweden']],
  [
    'My export\nMade,today\n\nValue,Filter\nWeb,Search type\nLast 7 days,Date\nSweden,Country',
    'Last 7 days',
    ['Country: Sweden'],
  ],
  ['Filter;Wert\nSuchtyp;Web\nDatum;Letzte 3 Monate\nGerät;Mobil', 'Letzte 3 Monate', ['Gerät: Mobil']],
  ['Suodatin,Arvo\nHakutyyppi,Verkko\nPäivä,Viimeiset 3 kuukautta', 'Viimeiset 3 kuukautta', []],
  ['Suodatin,Arvo\nHakutyyppi,Verkko\nPäivä,Viimeiset 7 päivää\nMaa,Suomi', 'Viimeiset 7 päivää', ['Maa: Suomi']],
])('reads the period and the filters of %j', (text, period, filters) => {
  const [table] = read(zip({ 'a.csv': 'Country,Clicks\nSweden,3', 'b.csv': PAGES, 'c.csv': text }));
  expect(table).toMatchObject({ period, filters });
});

test('takes the days from the chart, and counts Discover as a filter', () => {
  const file = zip({ 'Pages.csv': PAGES, 'Dates.csv': 'Date,Clicks\n2024-03-02,1\n2024-03-01,2\n2024-03-03,0' });
  expect(read(file, 'example.com-Performance-on-Discover-2024-03-05.zip')).toMatchObject([
    { period: '2024-03-01 to 2024-03-03', filters: ['Report: Discover'] },
  ]);
});

test.each([
  ['a-Coverage-Validation-2024-03-20.zip', ['Passed', 'Failed', 'Pending'], [1, 2]],
  ['renamed.zip', ['Ausstehend', 'Bestanden'], [0]],
  ['renamed.zip', ['Passed'], []],
])('drops the URLs that passed from %s with %j', (name, statuses, kept) => {
  const rows = statuses.map((status, at) => `${url}${at},2024-03-15,${status}`);
  const [table] = read(drilldown('Soft 404', ['URL,Last crawled,Status', ...rows].join('\n')), name);
  expect(table.rows.map((row) => row.url)).toEqual(kept.map((at) => url + at));
});

test.each([
  ['Issue', 'Missing field ""price"" (in ""offers"")'],
  ['Issue', 'AMP page domain mismatch'],
  ['Issue', 'Custom JavaScript is not allowed'],
  ['Issue', 'Thumbnail blocked by robots.txt'],
  ['Problem', 'Feld „priceValidUntil“ fehlt'],
  ['Problème', 'Champ « image » manquant'],
])('refuses a renamed export whose %s is %s', (label, issue) => {
  const file = zip({ 'Table.csv': TABLE, 'Metadata.csv': `${METADATA}\n${label},"${issue}"` });
  expect(() => read(file)).toThrow(/another report/);
});

test.each([
  ['Issue', 'Excluded by ‘noindex’ tag'],
  ['Issue', 'Blocked due to other 4xx issue'],
  ['Issue', 'Page with redirect'],
  ['Problem', 'Durch „noindex“-Tag ausgeschlossen'],
  ['Problème', "Bloquée en raison d'une interdiction d'accès (403)"],
])('reads a renamed export whose %s is %s', (label, reason) => {
  const file = zip({ 'Table.csv': TABLE, 'Metadata.csv': `${METADATA}\n${label},"${reason}"` });
  expect(read(file)).toMatchObject([{ kind: 'not-indexed', reason }]);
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
])('%s lists indexed pages', (name, file) => {
  expect(read(file, name)).toEqual([{ kind: 'indexed', truncated: false, rows: [{ url }] }]);
});

test.each([
  ['Indexed, though blocked by robots.txt', true],
  ['Page indexed without content', false],
])('the pages under "%s" are indexed', (remark, isBlocked) => {
  expect(read(drilldown(remark))).toEqual([{ kind: 'indexed', truncated: false, remark, isBlocked, rows: [{ url }] }]);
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
  ['a-AMP-Issue-2024-03-20.zip', drilldown('Server error (5xx)'), /another report/],
  [
    'items.zip',
    zip({ 'a.csv': `URL,Item name,Last crawled\n${url},Hat,2024-03-15`, 'b.csv': METADATA }),
    /another report/,
  ],
  [
    'validation.zip',
    zip({ 'a.csv': `URL,Last crawled,Status\n${url},2024-03-15,Failed`, 'b.csv': METADATA }),
    /does not say why/,
  ],
  [
    'a-Coverage-Validation-2024-03-20.zip',
    drilldown('Soft 404', `URL,a,b\n${url},2024-03-15,Hyväksytty`),
    /"Hyväksytty" means/,
  ],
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
