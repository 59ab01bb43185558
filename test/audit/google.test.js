import { expect, onTestFinished, test, vi } from 'vitest';
import { audit, explain } from '../../src/index.ts';
import { serveGoogle } from '../support/engines.js';
import { anchors, html, pagesAt, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

async function setUp() {
  const site = await serveSite({
    '/': html(anchors('/shown', '/hub', '/copy')),
    '/hub': html(anchors('/deep')),
    ...pagesAt('/shown', '/copy', '/deep', '/forgotten'),
  });
  const at = (path) => site.origin + path;
  const indexed = { verdict: 'PASS', coverageState: 'Submitted and indexed' };
  const google = await serveGoogle({
    properties: [at('/')],
    impressions: { [at('/')]: 90, [at('/shown')]: 4, [at('/forgotten')]: 7 },
    inspections: {
      ...Object.fromEntries(['/', '/shown', '/hub', '/forgotten'].map((path) => [at(path), indexed])),
      [at('/deep')]: { verdict: 'NEUTRAL', coverageState: 'Discovered - currently not indexed' },
      [at('/copy')]: {
        verdict: 'NEUTRAL',
        coverageState: 'Duplicate, Google chose different canonical than user',
        googleCanonical: at('/shown'),
      },
    },
  });
  const { out, state, env } = createWorkspace();
  const options = { state, env: { ...env, ...google.env }, google: true, retries: 0 };
  const inspected = () =>
    google.calls
      .splice(0)
      .filter(({ name }) => name === 'inspect')
      .map(({ body }) => body.inspectionUrl.slice(site.origin.length));
  return { at, google, options, inspected, run: () => audit(site.origin, { ...options, out }) };
}

test("Google's verdicts and impressions become findings, and are not asked for twice", async () => {
  const { at, run, inspected } = await setUp();
  await run();
  expect(inspected()).toHaveLength(6);
  const { findings } = await run();
  expect(inspected()).toEqual([]);
  const of = (rule) => findings.filter((finding) => finding.rule === rule).map(({ url, evidence }) => [url, evidence]);
  expect(of('not-indexed')).toEqual([[at('/deep'), expect.stringContaining('Discovered - currently not indexed')]]);
  expect(of('google-chose-other-canonical')).toEqual([[at('/copy'), expect.stringContaining(at('/shown'))]]);
  expect([of('no-impressions'), of('unknown-to-crawl')].map((found) => found.map(([url]) => url))).toEqual([
    [at('/hub')],
    [at('/forgotten')],
  ]);
});

test('the most doubtful go first, and the rest follow the next day', async () => {
  const { google, run, inspected } = await setUp();
  google.inspectionsLeft = 3;
  expect((await run()).notes.join()).toContain('known for 3 of 6');
  expect(inspected().slice(0, 3).sort()).toEqual(['/copy', '/deep', '/hub']);
  google.inspectionsLeft = 100;
  await run();
  expect(inspected()).toEqual([]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  await run();
  expect(inspected().sort()).toEqual(['/', '/forgotten', '/shown']);
});

test('one failed inspection does not stop the others', async () => {
  const { google, run, inspected } = await setUp();
  google.faults.inspect = [{ status: 500 }];
  const { notes } = await run();
  expect([inspected().length, notes.join()]).toEqual([
    6,
    expect.stringMatching(/inspection of 1 page failed.*known for 5 of 6/),
  ]);
});

test('a refusal by Google is a warning, and the audit stands', async () => {
  const { google, run } = await setUp();
  google.properties = [];
  const { warnings, counts, findings } = await run();
  expect([warnings, counts.indexable]).toEqual([[expect.stringContaining("Google's view is incomplete")], 5]);
  expect(findings.map(({ rule }) => rule)).not.toContain('no-impressions');
});

test('explain adds what Google says', async () => {
  const { at, options } = await setUp();
  const { indexable, google, checks } = await explain(at('/deep'), options);
  expect([indexable, google.indexed, checks.at(-1).outcome]).toEqual([true, false, 'warn']);
});
