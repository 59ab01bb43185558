import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, entry, eventsOf, index, SITE, urlset } from '../samples.js';

const LOC = `${SITE}/año?a=1&b=2`;
const ESCAPED = LOC.replace('&', '&amp;');
const XML = urlset(entry(ESCAPED));
const FILES = Object.entries({
  urlset: XML,
  index: index(ESCAPED),
  gzip: gzipSync(XML),
  'a byte-order mark': `\ufeff${XML}`,
  'UTF-16': Buffer.from(`\ufeff${XML}`, 'utf16le'),
  'Windows-1252': Buffer.from(XML.replace('UTF-8', 'windows-1252'), 'latin1'),
  'Windows-1252 with no declaration': Buffer.from(XML.replace(/^<\?xml.*?>/, ''), 'latin1'),
  'a bad byte in UTF-8': Buffer.concat([Buffer.from(`${XML}<!--`), Buffer.from([0xff]), Buffer.from('-->')]),
  'a bare ampersand': urlset('<!-- & -->', entry(LOC)),
  CDATA: urlset(entry(`<![CDATA[${LOC}]]>`)),
  text: `\r\n ${LOC} \r\n`,
  RSS: `<rss><channel><link>${SITE}</link><item><link>${ESCAPED}</link></item></channel></rss>`,
  Atom: `<feed><entry><link rel="edit" href="/e"/><link href="${ESCAPED}"/></entry></feed>`,
}).map(([name, content]) => [name, Buffer.from(content)]);

const locsOf = (events) => events.flatMap(({ loc }) => loc ?? []);
const problemsOf = (events) => events.filter(({ kind }) => kind === 'problem');
const anyFile = fc.constantFrom(...FILES.map(([, bytes]) => bytes));

test.each(FILES)('reads %s', async (_, bytes) => {
  expect(locsOf(await eventsOf([bytes]))).toEqual([LOC]);
});

test('any chunking of the bytes gives the same events', async () => {
  const property = fc.asyncProperty(anyFile, fc.array(fc.nat(600), { maxLength: 40 }), async (bytes, cuts) => {
    const starts = [0, ...cuts.sort((a, b) => a - b)];
    const chunks = starts.map((start, n) => bytes.subarray(start, starts[n + 1]));
    expect(await eventsOf(chunks)).toEqual(await eventsOf([bytes]));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("it does not matter where the reader's own pieces end", async () => {
  const tail = `<!-- & -->\r\n${entry(`${LOC}&amp;😀<![CDATA[&]]>`)}</urlset>`;
  const padded = (length) => eventsOf([Buffer.from('<urlset>'.padEnd(length) + tail)]);
  const expected = await padded(0);
  for (let back = 0; back < 110; back++) expect(await padded(65_536 - back)).toEqual(expected);
});

test('no damage makes the reader or the checker throw', async () => {
  const insert = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom('<', '&', '</url>', '<a:b>', '&#0;', '&#xD800;', '<![CDATA[', '<!DOCTYPE [', '"'),
  );
  const edits = fc.array(fc.tuple(fc.nat(600), fc.nat(8), insert), { minLength: 1, maxLength: 5 });
  const edit = (bytes, [at, length, text]) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(text), bytes.subarray(at + length)]);
  const property = fc.asyncProperty(anyFile, edits, async (bytes, changes) => {
    const { entries, problems } = await check(changes.reduce(edit, bytes), { url: `${SITE}/sitemap.xml` });
    expect(entries + problems.length).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 2, numRuns: 1000 });
});

test("a DTD's entities are not expanded", async () => {
  const events = await eventsOf([
    Buffer.from(`<!DOCTYPE urlset [<!ENTITY a "boom">]><urlset>${entry('&a;')}</urlset>`),
  ]);
  expect(locsOf(events)).toEqual(['&a;']);
  expect(problemsOf(events)[0].code).toBe('doctype');
});

test('a gzip bomb stops at the size limit, and a higher limit still reports it', async () => {
  const padding = Array(51).fill(gzipSync(Buffer.alloc(1024 * 1024, ' ')));
  const bomb = [gzipSync('<urlset>'), ...padding, gzipSync(`${entry(SITE)}</urlset>`)];
  expect((await eventsOf(bomb)).slice(1)).toMatchObject([{ code: 'too-large', fatal: true }]);
  expect((await eventsOf(bomb, Infinity)).slice(1)).toMatchObject([{ code: 'too-large', fatal: false }, { loc: SITE }]);
});

test.each([
  ['a text', 'a'.repeat(3_000_000)],
  ['an entry', `<a>${'a'.repeat(100_000)}</a>`.repeat(90)],
  ['nesting', '<a>'.repeat(100)],
])('%s without end stops the reading', async (_, rest) => {
  expect(problemsOf(await eventsOf([Buffer.from(`<urlset><url>${rest}`)]))).toMatchObject([
    { code: 'malformed-xml', fatal: true },
  ]);
});
