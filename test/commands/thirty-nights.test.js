// A site whose true state is known goes through 30 nights of edits and failures, mixed at random.
import { renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setDate } from '../support/nights.js';
import { article, plainLinks } from '../support/prose.js';
import { html, moved, numbered, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const HUBS = numbered(3, '/hub');
const JUNK = ['/soft', '/hub0.html', '/refresh'];
const CHALLENGE = html(
  '<script id="anubis_challenge" type="application/json">{}</script><script src="/.within.website/x/main.mjs"></script>',
  '<meta name="robots" content="noindex">',
  'One moment',
);

/** Each makes a bad answer from the good one. */
const PAGE_FAILURES = [
  () => ({ status: 503 }),
  () => ({ status: 406 }),
  () => ({ status: 430 }),
  () => ({ body: '' }),
  () => CHALLENGE,
  () => (request) => void request.socket.destroy(),
  (good) => good.replace(/<p>.*/s, '<p>There has been a critical error.'),
  (good) => good.replace('</head>', '<meta name="robots" content="nofollow"></head>'),
];

/** Each replaces the routes of the whole site. */
const SITE_FAILURES = [
  (routes) => ({ ...routes, '/robots.txt': { status: 408 } }),
  (routes) => ({ ...routes, '/sitemap.xml': { status: 503 } }),
  (routes) => ({ '/robots.txt': routes['/robots.txt'], '*': html('Back soon') }),
  (_, elsewhere) => ({ '*': moved(`${elsewhere}/`, 302) }),
];

const night = fc.record({
  edits: fc.array(fc.nat(), { maxLength: 2 }),
  adds: fc.boolean(),
  deletes: fc.option(fc.nat(), { freq: 2 }),
  // Hubs come first in the list of pages, and the bias to small numbers makes them fail often.
  failures: fc.array(fc.tuple(fc.oneof(fc.nat(2), fc.nat()), fc.constantFrom(...PAGE_FAILURES)), { maxLength: 3 }),
  siteFailure: fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 3 },
    { arbitrary: fc.constantFrom(...SITE_FAILURES), weight: 1 },
  ),
  losesOut: fc.nat(9).map((number) => number === 0),
});

function routesOf(posts, banner) {
  const page = (path, version, ...links) =>
    article(`${path} ${version}`, `<p>${banner}</p><nav>${plainLinks(...links)}</nav>`);
  const routes = {
    '/robots.txt': plain('User-agent: *\nDisallow: /private'),
    '/sitemap.xml': plain('$origin/orphan\n'),
    '/': page('/', 0, ...HUBS, ...JUNK, '/private'),
    '/orphan': page('/orphan', 0),
    '/private': page('/private', 0),
    '/soft': html('<h1>Page not found</h1>', '', 'Not found'),
    '/refresh': html('Moving', '<meta http-equiv="refresh" content="3; url=/">'),
  };
  for (const hub of HUBS) routes[hub] = page(hub, 0, ...[...posts.keys()].filter((path) => path.startsWith(`${hub}/`)));
  for (const [path, { version }] of posts) routes[path] = page(path, version);
  return routes;
}

test.each([1, 2])('seed %i: no night loses a live entry, writes a false date or lists junk', async (seed) => {
  const elsewhere = await serveSite({ '*': html('Maintenance') });
  const site = await serveSite({});
  const space = createWorkspace();
  const posts = new Map(numbered(24, '').map((number) => [`${HUBS[number % 3]}/${number}`, { version: 0 }]));
  /** The pages that are new or edited, and whose dates have not moved yet. */
  const changedOn = new Map();
  let listed = new Map();

  for (const [day, plan] of fc.sample(night, { seed, numRuns: 31 }).entries()) {
    const today = new Date(Date.UTC(2024, 4, 1 + day, 3)).toISOString().replace('.000', '');
    setDate(today);
    const pick = (number, paths = [...posts.keys()]) => paths[number % paths.length];
    // The first and the last night are quiet, so that the start and the end are known.
    const { edits, adds, deletes, failures, siteFailure, losesOut } =
      day % 30 === 0 ? { edits: [], failures: [] } : plan;
    for (const path of edits.map((number) => pick(number))) {
      posts.get(path).version++;
      changedOn.set(path, today);
    }
    if (adds) {
      posts.set(`${pick(day, HUBS)}/new-${day}`, { version: 0 });
      changedOn.set([...posts.keys()].at(-1), today);
    }
    if (typeof deletes === 'number') posts.delete(pick(deletes));

    const good = routesOf(posts, `Offer of day ${day}`);
    site.routes = { ...good, '/hub0.html': good['/hub0'] };
    for (const [number, fail] of failures) {
      const path = pick(number, [...HUBS, ...posts.keys()]);
      site.routes[path] = fail(good[path]);
      if (path === '/hub0') site.routes['/hub0.html'] = site.routes[path];
    }
    if (siteFailure) site.routes = siteFailure(site.routes, elsewhere.origin);
    const options = { fromSitemap: true, out: losesOut ? `${space.out}-${day}` : space.out };
    const result = await space
      .crawl(site, options)
      .catch((error) => void expect(['failed', 'held-back']).toContain(error.code));
    if (losesOut && result?.listed) {
      rmSync(space.out, { recursive: true });
      renameSync(options.out, space.out);
    }

    const before = listed;
    listed = new Map(space.entries().map(({ loc, lastmod }) => [loc.replace(site.origin, ''), lastmod]));
    const live = ['/', '/orphan', ...HUBS, ...posts.keys()];
    const label = `night ${day}`;
    expect(
      live.filter((path) => before.has(path) && !listed.has(path)),
      label,
    ).toEqual([]);
    // A deleted page may stay while a failure hides that it has gone.
    expect(
      [...listed.keys()].filter((path) => !live.includes(path) && (!before.has(path) || day === 30)),
      label,
    ).toEqual([]);
    for (const [path, lastmod] of listed) {
      if (lastmod === before.get(path)) continue;
      expect(lastmod, `${label}, ${path}`).toBe(today);
      expect(changedOn.has(path), `${label}, ${path} did not change`).toBe(true);
      changedOn.delete(path);
    }
    if (day === 30) expect([...listed.keys()]).toEqual(live.sort());
  }
  const editsUnseen = [...changedOn.keys()].filter((path) => posts.has(path) && !path.includes('new-'));
  expect(editsUnseen).toEqual([]);
});
