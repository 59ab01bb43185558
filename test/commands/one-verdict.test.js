// Cases in which one command could contradict another, each with a like case that must stay as it is.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { audit } from '../../src/index.ts';
import { canonical, NOINDEX, page, plant, robots } from '../audit/sites.js';
import { linkedSite } from '../support/nights.js';
import { anchors, html, moved, numbered, pagesAt, serveSite } from '../support/site.js';

const COMMANDS = ['crawl', 'audit'];
const run = (command, { site, space, audit }, options) =>
  command === 'crawl' ? space.crawl(site, options) : audit(options);

describe.each(COMMANDS)('after one %s, explain', (command) => {
  const COPIES = { links: ['/p?a=1', '/p?b=1'], '/p?a=1': page('P'), '/p?b=1': page('P') };

  test('calls a duplicate a duplicate, and names the URL that stays', async () => {
    const planted = await plant(COPIES);
    await run(command, planted);
    expect(await planted.explain('/p?b=1')).toMatchObject({
      indexable: false,
      reason: 'duplicate',
      evidence: expect.stringContaining('/p?a=1'),
    });
    expect((await planted.explain('/p?a=1')).indexable).toBe(true);
  });

  test.each([
    ['it has its own text', { '/p?b=1': page('Something else') }],
    ['the other has its own text', { '/p?a=1': page('Something else') }],
    ['the other has gone', { '/p?a=1': { status: 404 } }],
  ])('no longer calls it a duplicate once %s', async (_, routes) => {
    const planted = await plant(COPIES);
    await run(command, planted);
    Object.assign(planted.site.routes, routes);
    expect((await planted.explain('/p?b=1')).reason).toBe(null);
  });

  test('does not call a listed page the duplicate of a URL that nothing links to', async () => {
    const planted = await plant({ links: ['/d/index.html'], '/d/index.html': page('D'), '/d/': page('D') });
    await run(command, planted);
    expect((await planted.explain('/d/index.html')).reason).toBe(null);
  });

  test.each([
    ['only a nofollow link names', '<a href="/d/" rel="nofollow">D</a>', {}],
    ['the run excluded', anchors('/d/'), { exclude: ['/d/$'] }],
  ])('does not call a listed page the duplicate of a URL that %s', async (_, link, options) => {
    const planted = await plant({
      '/': html(anchors('/d/index.html') + link),
      '/d/index.html': page('D'),
      '/d/': page('D'),
    });
    await run(command, planted, options);
    expect((await planted.explain('/d/index.html')).reason).toBe(null);
  });

  const HUB = { links: ['/hub'], '/hub': page('Hub', '', '/leaf'), '/leaf': page('Leaf') };

  test.each([
    ['is closed to sitetrawl alone', robots('User-agent: sitetrawl\nDisallow: /hub')],
    ['is down', { '/hub': { status: 500 } }],
    ['refuses us', { '/hub': { status: 403 } }],
    ['is a script shell', { '/hub': html('<div id="app"></div><script src="/app.js"></script>') }],
    ['is excluded', {}, { exclude: ['/hub'] }],
    ['is past the depth limit', {}, { maxDepth: 0 }],
  ])('calls no page unlinked behind a hub that %s', async (_, routes, options) => {
    const planted = await plant({ ...HUB, ...routes });
    await run(command, planted, options);
    expect((await planted.explain('/leaf')).reason).toBe(null);
  });

  test.each([
    ['does not link to it', { '/hub': page('Hub') }],
    ['has scripts and text of its own', { '/hub': page('Hub '.repeat(100), '<script src="/app.js"></script>') }],
    ['has gone', { '/hub': { status: 404 } }],
    ['is unlisted and does not link to it', { '/hub': page('Hub') }, { unlisted: ['/hub'] }],
  ])('calls a page unlinked when the hub %s', async (_, routes, options) => {
    const planted = await plant({ ...HUB, ...routes });
    await run(command, planted, options);
    expect((await planted.explain('/leaf')).reason).toBe('unlinked');
  });
});

describe.each(COMMANDS)('when each night has its %s, explain', (command) => {
  const SHELL = html('<div id="app"></div><script src="/app.js"></script>');

  test.each([
    ['is closed to sitetrawl alone', robots('User-agent: sitetrawl\nDisallow: /hub')],
    ['becomes a script shell', { '/hub': SHELL }],
    ['goes down', { '/hub': { status: 500 } }],
  ])('never calls a known page unlinked after its hub %s', async (_, routes) => {
    const planted = await plant({ links: ['/hub'], '/hub': page('Hub', '', '/leaf'), '/leaf': page('Leaf') });
    await run(command, planted);
    Object.assign(planted.site.routes, routes);
    for (const night of [2, 3, 4]) {
      await run(command, planted);
      expect((await planted.explain('/leaf')).reason, `night ${night}`).toBe(null);
    }
  });

  test('calls a known page unlinked once its last link has gone', async () => {
    const planted = await plant();
    await run(command, planted);
    planted.site.routes['/'] = page('Home');
    await run(command, planted);
    expect((await planted.explain('/a')).reason).toBe('unlinked');
  });
});

describe('explain with --exclude', () => {
  const ROUTES = {
    '/admin/': page('Admin'),
    '/admin/index.html': page('Admin'),
    '/to-admin': moved('/admin/'),
    '/copy': page('Admin', canonical('/admin/')),
  };

  test.each([
    ['the URL itself', '/admin/', 'excluded'],
    ['the target of a redirect', '/to-admin', 'redirect'],
    ['the target of a canonical', '/copy', 'non-canonical'],
    ['a URL that it might be a duplicate of', '/admin/index.html', null],
  ])('does not fetch %s', async (_, path, reason) => {
    const { site, explain } = await plant(ROUTES);
    expect((await explain(path, { exclude: ['/admin/$'] })).reason).toBe(reason);
    expect(site.asked('/admin/')).toBe(0);
  });

  test('still fetches a URL that is only unlisted', async () => {
    const { explain } = await plant({ '/admin/': page('Admin', NOINDEX) });
    expect((await explain('/admin/', { unlisted: ['/admin/'] })).reason).toBe('noindex');
  });
});

describe('an audit after a crawl', () => {
  const DEEP = { '/a': page('A', '', '/deep'), '/deep': page('Deep') };

  test.each([{ maxPages: 1 }, { maxDepth: 1 }, { exclude: ['/a'] }, { exclude: ['/deep'] }, { unlisted: ['/deep'] }])(
    'does not change what explain says of a listed page when it is limited by %j',
    async (limit) => {
      const { site, space, audit, explain } = await plant(DEEP);
      await space.crawl(site);
      const { indexable, reason, path, history } = await explain('/deep');
      expect(path).toHaveLength(3);
      await audit(limit);
      expect(await explain('/deep')).toMatchObject({ indexable, reason, path, history });
    },
  );

  test('does not change what explain says of a page that the crawl listed with --follow-nofollow', async () => {
    const { site, space, audit, explain } = await plant({ '/': html('<a href="/a" rel="nofollow">A</a>') });
    await space.crawl(site, { followNofollow: true });
    await audit();
    expect(await explain('/a')).toMatchObject({ reason: null, history: { listed: true } });
  });

  test('tells explain of a page that is linked only since the crawl', async () => {
    const { site, space, audit, explain } = await plant({ '/deep': page('Deep') });
    await space.crawl(site);
    expect((await explain('/deep')).reason).toBe('unlinked');
    Object.assign(site.routes, DEEP);
    await audit();
    expect(await explain('/deep')).toMatchObject({ reason: null, path: expect.arrayContaining([`${site.origin}/a`]) });
  });
});

describe('the guard, with state and an empty --out', () => {
  const PAGES = numbered(30, '/p');

  async function crawledOnce() {
    const crawled = await linkedSite(PAGES);
    await crawled.crawl();
    rmSync(crawled.space.out, { recursive: true });
    return crawled;
  }

  test('holds back a run that loses the site, night after night, until it is forced', async () => {
    const { site, space, crawl } = await crawledOnce();
    site.routes['/'] = html('We will be back soon.');
    const heldBack = { code: 'held-back', message: expect.stringMatching(/30 of .*31/) };
    for (let night = 0; night < 5; night++) await expect(crawl()).rejects.toMatchObject(heldBack);
    expect(existsSync(join(space.out, 'sitemap.xml'))).toBe(false);
    expect((await crawl({ force: true })).listed).toBe(1);
    rmSync(space.out, { recursive: true });
    expect((await crawl()).listed).toBe(1);
  });

  test.each([
    ['loses a few pages', { '/': html(anchors(...PAGES.slice(4))) }, {}, 27],
    ['is given a new filter', {}, { exclude: ['/p'] }, 1],
    ['is given a new limit', {}, { maxPages: 3 }, 3],
    ['finds its pages down', Object.fromEntries(PAGES.slice(20).map((path) => [path, { status: 500 }])), {}, 31],
  ])('lets a run through that %s', async (_, routes, options, listed) => {
    const { site, crawl } = await crawledOnce();
    Object.assign(site.routes, routes);
    expect((await crawl(options)).listed).toBe(listed);
  });

  test.each([
    ['an audit', ({ site, space }) => audit(site.origin, { out: join(space.folder, 'report'), state: space.state })],
    ['a forced dry run', ({ crawl }) => crawl({ dryRun: true, force: true })],
  ])('does not take %s for its baseline', async (_, look) => {
    const crawled = await crawledOnce();
    crawled.site.routes['/'] = html('We will be back soon.');
    await look(crawled);
    await expect(crawled.crawl()).rejects.toMatchObject({ code: 'held-back' });
  });
});

describe('an audit of staging with --public-url', () => {
  /** The live site has a broken link. Staging has mended it, and has one of its own. */
  async function liveAndStaging() {
    const live = await plant({ links: ['/a', '/broken-live'] });
    const staging = await serveSite({
      ...live.site.routes,
      '/': page('Home', '', '/broken-live', '/broken-staging'),
      ...pagesAt('/broken-live'),
    });
    const { out, state, env } = live.space;
    const auditStaging = () => audit(staging.origin, { out, state, env, retries: 0, publicUrl: live.site.origin });
    return { live, staging, auditStaging };
  }

  test("leaves the live site's findings, and what explain says of it, alone", async () => {
    const { live, auditStaging } = await liveAndStaging();
    const { auditedAt } = await live.audit();
    expect((await auditStaging()).sinceLast).toBeUndefined();
    expect((await live.explain('/a')).reason).toBe(null);
    expect((await live.audit()).sinceLast).toMatchObject({ auditedAt, new: 0, fixed: 0 });
  });

  test('is compared with the last audit of staging', async () => {
    const { live, staging, auditStaging } = await liveAndStaging();
    const { auditedAt } = await auditStaging();
    await live.audit();
    staging.routes['/'] = page('Home', '', '/broken-live');
    expect((await auditStaging()).sinceLast).toMatchObject({ auditedAt, new: 0, fixed: 1 });
  });
});

test('a page that breaks off is unchecked for the audit and explain too, and they leave the history alone', async () => {
  const { site, space, audit, explain } = await plant();
  await space.crawl(site);
  const stateFile = join(space.state, new URL(site.origin).host.replace(':', '_'), 'sitemap.db');
  const bytes = readFileSync(stateFile);
  site.routes['/a'] = '<!doctype html><title>A</title><body><main><div><p>Fatal error';
  const { pages } = await audit();
  expect(pages.find(({ url }) => url.endsWith('/a')).reason).toBe('not-checked');
  expect((await explain('/a')).reason).toBe('not-checked');
  expect(readFileSync(stateFile).equals(bytes)).toBe(true);
});

test('streamed pages that share a fallback are no duplicates', async () => {
  const streamed = (text) =>
    html(`<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--></main>
      <div hidden id="S:0"><p>${text}</p></div><script>$RC("B:0","S:0")</script>`);
  const { audit } = await plant({
    links: ['/a', '/b'],
    '/a': streamed('All about hats.'),
    '/b': streamed('All about boots.'),
  });
  expect((await audit()).findings.filter(({ rule }) => rule === 'duplicate-content')).toEqual([]);
});

test('the audit does not ask to list a page that is closed to Google', async () => {
  const { audit } = await plant({
    links: ['/a', '/guide'],
    '/guide': page('Guide'),
    '/sitemap.xml': { headers: { 'content-type': 'text/plain' }, body: '$origin/\n' },
    ...robots('User-agent: Googlebot\nDisallow: /guide'),
  });
  const lacking = (await audit()).findings.filter(({ rule }) => rule === 'not-in-sitemap');
  expect(lacking.map(({ url }) => new URL(url).pathname)).toEqual(['/a']);
});
