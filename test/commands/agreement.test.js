import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit, explain } from '../../src/index.ts';
import { serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { ALL_PATHS, generatedSite, linkedPaths, matches, routesOf } from './generated-sites.js';

// For a longer search, set AGREEMENT_RUNS and AGREEMENT_SEED.
const RUNS = Number(process.env.AGREEMENT_RUNS ?? 25);
const SEED = Number(process.env.AGREEMENT_SEED ?? 11);
const TIME_PER_SITE_MS = 4000;

function countByReason(pages) {
  const counts = {};
  for (const { reason } of pages) if (reason) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

/** Crawls and audits one site, each with a state of its own, and has `explain` answer from each. Gives the pages. */
async function expectAgreement(site, model) {
  site.routes = routesOf(model);
  site.requests.length = 0;
  const space = createWorkspace();
  const states = { crawl: space.state, audit: join(space.folder, 'audit-state') };
  const options = { env: space.env, retries: 0 };
  for (const filter of ['exclude', 'unlisted']) if (model[filter]) options[filter] = [model[filter]];

  const crawled = await space.crawl(site, options);
  const audited = await audit(site.origin, { ...options, out: join(space.folder, 'report'), state: states.audit });
  const pages = new Map(audited.pages.map((page) => [page.url.replace(site.origin, ''), page]));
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
