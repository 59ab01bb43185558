import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listEntries } from '../../../src/import/lists/entries.ts';
import { Notes } from '../../../src/import/lists/record.ts';
import { listRecords } from '../../../src/import/lists/records.ts';
import { xlsx } from '../tables/files.js';

const SITE = 'https://example.com';
const [A, B] = [`${SITE}/a`, `${SITE}/b`];

async function read(content, settings = {}) {
  const open = (notes) => listRecords([Buffer.from(content)], { label: 'in', notes, onPart: () => {}, ...settings });
  const notes = new Notes();
  const entries = [];
  for await (const batch of listEntries(open, settings, notes)) entries.push(...batch);
  return { entries, urls: entries.map(({ url }) => url), notes: notes.list().join('\n') };
}

test.each([
  ['CRLF, padding and blank lines', `\ufeff ${A} \r\n\r\n\t${B}\r\n`],
  ['UTF-16', Buffer.from(`\ufeff${A}\r\n${B}`, 'utf16le')],
  ['gzip', gzipSync(`${A}\n${B}`)],
  ['comments', `# a, b\n${A} # home\n#${SITE}/c\n${B}`],
  ['quotes', `"${A}"\n<${B}>`],
  ['a code fence', ['```', A, B, '```'].join('\n')],
  ['bullets', `- ${A}\n2. ${B}`],
  ['a title and a header', `My pages, 2024\nURL\n${A}\n${B}`],
  ['empty columns', `${A};;\n${B};;\n;;`],
  ['a column of names first', `Home,${A}\nBlog,${B}`],
  ['a feed', `<rss><channel><item><link>${A}</link></item><item><link>${B}</link></item></channel></rss>`],
  ['no schemes', 'example.com/a\n/b', { publicUrl: SITE }],
  ['another host', `${A}\nhttps://other.test/\n${B}`, { host: 'example.com' }],
  ['another scheme', `http://example.com/c\n${A}\n${B}`, { host: SITE }],
])('a list with %s', async (_, content, settings) => {
  expect((await read(content, settings)).urls).toEqual([A, B]);
});

test.each(['/a,b;c', '/story,123.html', '/?at=0.5,0.7', '/?days=2024-01-01,2024-02-01', '/?utm_source=x&sid=1'])(
  '%s stays whole',
  async (path) => {
    expect((await read(`${SITE}${path}\n${SITE}${path}`)).urls).toEqual([SITE + path, SITE + path]);
  },
);

const HEADER = ['URL', 'lastmod', 'changefreq', 'priority'];
test.each([
  ['a header', `${HEADER}\n${A},2024-03-25,daily,0.8`],
  ['no header', `${A},2024-03-25,daily,0.8`],
  ['another order', `Priority\tTitle\tLast modified\tLoc\tChange frequency\n80%\tHi\t25 Mar 2024\t${A}\tDaily`],
  ['a title, semicolons and decimal commas', `Pages;;;\n\n${HEADER.join(';')}\n${A};25.03.2024;daily;0,8`],
  ['a header in another language', `Dirección;Fecha;Frecuencia;Prioridad\n${A};25/03/2024;daily;0,8`],
  ['a time with no zone', `${HEADER}\n${A},3/25/2024 2:30 PM,daily,.8`],
  ['full-width digits', `${HEADER}\n${A},２０２４-03-25,daily,０．８`],
  ['a workbook', xlsx({ Pages: [HEADER, [A, { serial: 45376 }, 'daily', 0.8]] })],
])('a table with %s', async (_, content) => {
  expect((await read(content)).entries).toEqual([
    { url: A, lastmod: '2024-03-25', changefreq: 'daily', priority: 0.8 },
  ]);
});

test.each([
  ['2024-03-25T14:30:00+02:00', '2024-03-25T12:30:00Z'],
  ['Mon, 25 Mar 2024 14:30:00 GMT', '2024-03-25T14:30:00Z'],
  ['March 25, 2024', '2024-03-25'],
  ['1711377000', '2024-03-25T14:30:00Z'],
  ['n/a', undefined],
])('the lastmod %s', async (cell, lastmod) => {
  expect((await read(`url\tlastmod\n${A}\t${cell}`)).entries).toEqual([{ url: A, lastmod }]);
});

test('a title with a comma does not make a table', async () => {
  expect((await read(`Pages, 2024\n${A},b\n${B}`)).urls).toEqual([`${A},b`, B]);
});

test('separate accent marks are kept, and that is said', async () => {
  expect(await read(`${A}n\u0303`)).toMatchObject({ urls: [`${A}n%CC%83`], notes: expect.stringMatching(/accent/) });
});

test('a row far below settles the order of dates', async () => {
  const { entries, notes } = await read(`url,lastmod\n${`${A},03/04/2024\n`.repeat(3000)}${B},12/25/2024`);
  expect(entries[0].lastmod).toBe('2024-03-04');
  expect(notes).toContain('line 3002');
});

test.each([
  [`url,lastmod\n${A},03/04/2024`, /line 2: .*--date-order/],
  [`url,lastmod\n${A},25/04/2024\n${B},04/25/2024`, /line 3: .*line 2/],
  [`url,lastmod\n${A},2024-02-30`, /line 2: .*not a date/],
  [`url,priority\n${A},1.5`, /line 2: .*not a priority/],
  [`url,priority\n${A},0,8`, /line 2: .*more cells/],
  [`url,changefreq\n${A},mensual`, /line 2: .*not a changefreq/],
  [`url,priority\n${A},1\n,0.5`, /line 3: .*no URL/],
  [`example.com/a\n${B}`, /line 1: .*--public-url/],
  [`htps://example.com/a\n${B}`, /line 1: .*not a web address/],
  [`${A}\nhttps://other.test/`, /line 2: .*--host example.com/],
  [`${A}\nhttp://example.com/`, /line 2: .*--host https:\/\/example.com/],
  [`${A},${B}`, /line 1: .*more than one URL/],
  [`${A} Home page`, /line 1: .*--read-as/],
  [`${A}\n${A}\n${B},2024-03-25`, /line 3: .*--read-as/],
  [`<urlset><url><loc>${A}</loc></url>`, /line 1: .*validate/],
  [gzipSync(A).subarray(0, 20), /cut short/],
])('%j is refused', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({ code: 'usage', message: expect.stringMatching(message) });
});

test('any text gives sound entries or a clear refusal', async () => {
  const token = fc.oneof(
    fc.constantFrom(A, `\n${B}`, '\n', '\r', ',', ';', '\t', '"', '#', ' ', '<', '/', 'sep=', ...HEADER),
    fc.constantFrom('03/04/2024', '2024-03-25', 'T10:00Z', '0,8', 'daily', '<urlset>', '<url><loc>', '</loc></url>'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const isSound = ({ url, priority = 0 }) => /^https?:\/\/[!-~]+$/.test(url) && priority >= 0 && priority <= 1;
  const seen = { entries: 0, refusals: 0 };
  const property = fc.asyncProperty(fc.array(token, { maxLength: 30, size: 'max' }), async (tokens) => {
    const { entries, error } = await read(tokens.join('')).catch((thrown) => ({ error: thrown }));
    if (error) {
      // A refusal names the file and the line, then gives a cause and a next step.
      expect(error.code, error.stack).toBe('usage');
      expect(error.message).toMatch(/^in(?:, line [1-9]\d*: .+\. \S.+| is not plain text\. Save .+)\.?$/s);
      seen.refusals++;
    } else {
      expect(entries.filter((entry) => !isSound(entry))).toEqual([]);
      seen.entries += entries.length;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
  expect(seen.entries).toBeGreaterThan(100);
  expect(seen.refusals).toBeGreaterThan(100);
});
