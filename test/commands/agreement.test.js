import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit, explain } from '../../src/index.ts';
import { plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { ALL_PATHS, generatedSite, linkedPaths, matches, routesOf, secondNightOf } from './generated-sites.js';

// For a longer search, set AGREEMENT_RUNS and AGREEMENT_SEED.
const RUNS = Number(process.env.AGREEMENT_RUNS ?? 25);
const SEED = Number(process.env.AGREEMENT_SEED ?? 11);
const TIME_PER_SITE_MS = 8000;

function countByReason(pages) {
  const counts = {};
  for (const { reason } of pages) if (reason) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

const filtersOf = ({ exclude, unlisted }) => ({
  exclude: exclude ? [exclude] : [],
  unlisted: unlisted ? [unlisted] : [],
});
const byPath = (pages, site) => new Map(pages.map((page) => [page.url.replace(site.origin, ''), page]));
const engineReasonsOf = ({ engines }) => [engines.googlebot.reason, engines.bingbot.reason];

/** Crawls and audits one site, each with a state of its own, and has `explain` answer from each. Gives the pages. */
async function expectAgreement(site, model) {
  site.routes = routesOf(model);
  site.requests.length = 0;
  const space = createWorkspace();
  const states = { crawl: space.state, audit: join(space.folder, 'audit-state') };
  const options = { env: space.env, retries: 0, ...filtersOf(model) };

  const crawled = await space.crawl(site, options);
  const audited = await audit(site.origin, { ...options, out: join(space.folder, 'report'), state: states.audit });
  const pages = byPath(audited.pages, site);
  const indexable = [...pages.keys()].filter((path) => pages.get(path).indexable);
  expect(space.paths().sort()).toEqual(indexable.sort());
  expect(crawled.complete).toBe(audited.complete);
  const leftOut = Object.fromEntries(crawled.leftOut.map(({ reason, count }) => [reason, count]));
  expect(leftOut).toEqual(countByReason(audited.pages));

  const linked = linkedPaths(model);
  for (const [command, state] of Object.entries(states)) {
    for (const path of ALL_PATHS) {
      const explained = await explain(site.origin + path, { ...options, state });
      const page = pages.get(path);
      const label = `${path}, explained after the ${command} as "${explained.evidence}"`;
      expect(explained.indexable, label).toBe(explained.reason === null);
      if (page) expect(explained.reason, label).toBe(page.reason);
      if (page) expect(engineReasonsOf(explained), label).toEqual(engineReasonsOf(page));
      if (page && command === 'crawl') expect(explained.history.reason, label).toBe(page.reason);
      if (linked.has(path)) expect(explained.reason, label).not.toBe('unlinked');
    }
  }
  expect(site.requests.map(({ path }) => path).filter((path) => matches(model.exclude, path))).toEqual([]);
  return audited.pages;
}

test('crawl, audit and explain agree on every URL', { timeout: RUNS * TIME_PER_SITE_MS }, async () => {
  const site = await serveSite({});
  const pages = [];
  const agrees = fc.asyncProperty(generatedSite, async (model) => {
    pages.push(...(await expectAgreement(site, model)));
  });
  // Shrinking would crawl hundreds of sites, and the failure names its URL anyway.
  await fc.assert(agrees, { seed: SEED, numRuns: RUNS, endOnFailure: true });

  // The sites must give every reason that a first crawl can, or their agreement shows little.
  expect(Object.keys(countByReason(pages)).sort()).toEqual([
    'blocked-by-robots',
    'duplicate',
    'excluded',
    'nofollow-only',
    'noindex',
    'non-canonical',
    'not-a-page',
    'not-checked',
    'not-found',
    'redirect',
  ]);
});

const forEachSite = (check) =>
  fc.assert(fc.asyncProperty(generatedSite, check), { seed: SEED, numRuns: RUNS, endOnFailure: true });

test('--unlisted changes nothing that an audit says of the engines', { timeout: RUNS * TIME_PER_SITE_MS }, async () => {
  const site = await serveSite({});
  await forEachSite(async (model) => {
    site.routes = routesOf(model);
    const said = async (unlisted) => {
      const { out, state, env } = createWorkspace();
      const { pages, findings, counts } = await audit(site.origin, { out, state, env, retries: 0, unlisted });
      const rows = pages.map((page) => [page.url, page.standing, ...engineReasonsOf(page)]);
      return { counts, rows, findings: findings.map(({ rule, url, severity }) => `${severity} ${rule} ${url}`).sort() };
    };
    expect(await said(['/a', '/d/$', '/p?a'])).toEqual(await said([]));
  });
});

test('on each night, --audit changes no entry and agrees with its sitemap and with explain', {
  timeout: RUNS * TIME_PER_SITE_MS,
}, async () => {
  const site = await serveSite({});
  await forEachSite(async (firstNight) => {
    const [plainRuns, auditedRuns] = [createWorkspace(), createWorkspace()];
    const report = join(auditedRuns.folder, 'report');
    const filters = filtersOf(firstNight);
    const options = { ...filters, force: true, lastmod: 'none', priority: 'auto' };
    const published = plain(['/', ...firstNight.published].map((path) => `$origin${path}\n`).join(''));
    for (const model of [firstNight, secondNightOf(firstNight)]) {
      site.routes = { ...routesOf(model), '/sitemap.xml': published };
      const { listed, added, changed, removed, complete } = await plainRuns.crawl(site, options);
      const counts = { listed, added, changed, removed, complete };
      expect(await auditedRuns.crawl(site, { ...options, audit: report })).toMatchObject(counts);
      expect(auditedRuns.snapshot()).toEqual(plainRuns.snapshot());

      const entries = auditedRuns.paths();
      const { state, env } = auditedRuns;
      for (const [path, page] of byPath(JSON.parse(readFileSync(join(report, 'audit.json'))).pages, site)) {
        // A listed page keeps its entry while it gives no answer.
        if (page.reason !== 'not-checked') expect(page.indexable, path).toBe(entries.includes(path));
        const explained = await explain(site.origin + path, { ...filters, state, env, retries: 0 });
        expect(explained.history.reason, path).toBe(entries.includes(path) ? null : page.reason);
        if (page.indexable) expect(explained.reason, path).toBe(null);
      }
    }
  });
});
