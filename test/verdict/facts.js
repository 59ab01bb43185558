// Runs the verdict pass over a site that is described in memory.
import { noLessons } from '../../src/model/lessons.ts';
import { verdictFor } from '../../src/model/verdict.ts';
import { parseRobots } from '../../src/robots/rules.ts';
import { Site } from '../../src/url/site.ts';
import { decideVerdicts } from '../../src/verdict/decide.ts';
import { factsInMemory, NO_LINK_FACTS } from '../../src/verdict/memory-facts.ts';
import { policyOf } from '../../src/verdict/policy.ts';

export const ORIGIN = 'https://example.com';
export const NOW = Date.parse('2025-06-10T03:00:00Z');
export const DAY = 86_400_000;

export const doc = (content, more) => ({
  kind: 'document',
  type: 'html',
  fetchedAtMs: NOW,
  fingerprint: content,
  bodyHash: content,
  ...more,
});
export const status = (code) => ({ kind: 'http-error', status: code });
export const skipped = (cause) => ({ kind: 'skipped', cause, evidence: `because of ${cause}` });
export const canonicalTo = (path) => ({ canonical: { url: ORIGIN + path, onSite: true, source: 'the tag' } });
export const NOINDEX = { directives: [{ agent: '*', rule: 'noindex', source: 'the tag' }] };

/** What the last run stored of a listed page with this content. */
export const wasListed = (content, more) => ({
  listed: true,
  missedRuns: 0,
  content: { fingerprint: content, firstSeenMs: NOW - 100 * DAY, ...more },
});

const SCOPE = { include: [], exclude: [], unlisted: [], maxDepth: 1000, maxPages: 5_000_000 };

/** `urls` maps a path to its page, or to `{ page, previous, oldEntry, previousLinks }`. The seed is `/`. */
export function decide(urls, { robots = '', scope, dates, lastRun, facts } = {}) {
  const list = Object.entries({ '/': doc('home'), ...urls }).map(([path, url]) =>
    url.kind ? { path, page: url } : { path, ...url },
  );
  const pages = factsInMemory(list);
  const hadRun = lastRun !== undefined || list.some(({ previous }) => previous);
  const previousRun = hadRun
    ? {
        ...SCOPE,
        base: ORIGIN,
        seeds: ['/'],
        discovery: policyOf(SCOPE).discovery,
        atMs: NOW - DAY,
        coverage: { gaps: [] },
        ...lastRun,
      }
    : undefined;
  const rows = {};
  const verdict = decideVerdicts(
    {
      site: new Site({ origin: ORIGIN }),
      robots: parseRobots(Buffer.from(robots), `${ORIGIN}/robots.txt`),
      enginesHaveOwnRules: true,
      pages,
      links: NO_LINK_FACTS,
      seedChain: [1],
      steadyDateKinds: [],
      sourceIssues: [],
      lessons: noLessons(),
      unfinishedShapes: new Set(),
      nowMs: NOW,
      ...facts,
    },
    previousRun,
    policyOf({ ...SCOPE, ...scope }, dates),
    (row) => (rows[pages.pathOf(row.id)] = { ...row, verdict: verdictFor(row.checks, 'sitemap') }),
  );
  return {
    ...verdict,
    rows,
    reasonOf: (path) => rows[path].verdict?.reason,
    reasonFor: (path, audience) => verdictFor(rows[path].checks, audience)?.reason,
  };
}

/** `count` URLs named /p0, /p1 and so on, each made by `make` from its path and number. */
export const many = (count, make, prefix = '/p') =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [prefix + i, make(prefix + i, i)]));
