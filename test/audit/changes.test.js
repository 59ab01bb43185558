import { expect, test } from 'vitest';
import { NOINDEX, page, plant, raised } from './sites.js';

const newOf = (result) => raised({ ...result, findings: result.findings.filter(({ isNew }) => isNew) });

test('a page that becomes a 404 fixes nothing, and is listed as no longer indexable', async () => {
  const { site, space, audit } = await plant({ links: ['/a', '/b'], '/b': page('B') });
  await audit();
  Object.assign(site.routes, { '/a': { status: 404 }, '/b': { status: 403 } });
  const { sinceLast, trend } = await audit();
  expect(sinceLast).toMatchObject({ fixed: 0, noLongerIndexable: 1 });
  expect(JSON.parse(space.read('audit.json')).noLongerIndexable).toEqual([
    { url: `${site.origin}/a`, standing: 'lost', reason: 'not-found', evidence: 'HTTP 404' },
  ]);
  expect(trend.map(({ indexable, errors }) => [indexable, errors])).toEqual([
    [3, 0],
    [1, 1],
  ]);
  site.routes['/b'] = page('B', NOINDEX);
  expect((await audit()).sinceLast.noLongerIndexable).toBe(1);
});

test.each([
  ['as it was written', (json) => json],
  ['on one line, in UTF-16', (json) => Buffer.from(`\uFEFF${JSON.stringify(JSON.parse(json))}`, 'utf16le')],
  [
    'too large to read whole',
    (json) =>
      json.replace('"pages": [\n', `$&${`    {"url":"${'x'.repeat(1000)}","standing":"lost"},\n`.repeat(34_000)}`),
  ],
])('a baseline from another host, %s, is compared by path', async (_, save) => {
  const production = await plant({ links: ['/a', '/known', '/mended'] });
  await production.audit();
  const staging = await plant({ links: ['/a', '/known', '/fresh'] });
  const baseline = staging.space.write('baseline.json', save(production.space.read('audit.json')));
  const result = await staging.audit({ baseline });
  expect([newOf(result), result.sinceLast]).toMatchObject([
    ['error broken-link /fresh'],
    { fixed: 1, isBaseline: true },
  ]);
  expect(JSON.parse(staging.space.read('audit.json')).fixed).toMatchObject([
    { url: `${staging.site.origin}/mended`, title: 'Links to pages that do not exist' },
  ]);
});

test('--fail-on-new passes known and ignored findings, and an ignored one is counted but not fixed', async () => {
  const { site, run } = await plant({ links: ['/a', '/known'] });
  const gate = ['--fail-on-new', 'error'];
  expect(await run(...gate)).toMatchObject({ code: 0, stderr: expect.stringContaining('no earlier audit') });
  site.routes['/a'] = page('A', '', '/fresh');
  expect(await run(...gate)).toMatchObject({ code: 4, stdout: expect.stringMatching(/new +broken-link .*\/fresh/) });
  site.routes['/a'] = page('A', '', '/fresh', '/fresher');
  const { code, stdout } = await run(...gate, '--ignore', 'broken-link:/fresh');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/0 fixed\nIgnored: 2 by broken-link:\/fresh/)]);
});

test.each([
  [['--ignore', 'broken-links'], 'Did you mean broken-link?'],
  [['--ignore', 'orphan:blog'], 'path pattern'],
  [['--baseline', 'missing.json'], 'no such file'],
  [['--baseline', 'other.json'], 'is not an audit.json'],
  [['--baseline', 'cut.json'], 'not whole JSON'],
  [['--baseline', 'undated.json'], '"auditedAt" is "last week", and no time'],
  [['--baseline', 'edited.json'], '"/a" has the unknown standing "Indexable"'],
])('%j exits 2 before any request', async (flags, message) => {
  const { site, space, run } = await plant();
  space.write('other.json', '{"listed":3}');
  const saved = { site: site.origin, auditedAt: '2024-03-05T12:00:00Z', findings: [] };
  space.write('undated.json', JSON.stringify({ ...saved, auditedAt: 'last week' }));
  space.write('edited.json', JSON.stringify({ ...saved, pages: [{ url: '/a', standing: 'Indexable' }] }));
  space.write('cut.json', '{"site":');
  const { code, stderr } = await run(...flags);
  expect([code, stderr, site.requests]).toEqual([2, expect.stringContaining(message), []]);
});
