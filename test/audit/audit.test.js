import { expect, test } from 'vitest';
import { moved, numbered, pagesAt } from '../support/site.js';
import { alarms, alternate, canonical, NOINDEX, page, plant, raised, robots } from './sites.js';

test('a healthy site has no error and no warning', async () => {
  const languages = alternate('en', '/en') + alternate('de', '/de') + alternate('x-default', '/');
  const { audit } = await plant({
    listed: ['/en', '/de'],
    '/': page('Home', languages, '/en', '/de', '/guide.pdf', '/old', '/login', '/account', '/cart', '/en?sort=new'),
    '/en': page('Welcome', languages + canonical('/en')),
    '/en?sort=new': page('Welcome', languages + canonical('/en')),
    '/de': page('Willkommen', languages),
    '/guide.pdf': { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.4\n%%EOF' },
    '/old': moved('/en'),
    '/login': page('Log in', NOINDEX),
    '/account': moved('/login', 302),
    ...robots('User-agent: *\nDisallow: /cart'),
  });
  const result = await audit();
  expect([alarms(result), result.complete]).toEqual([[], true]);
  expect([result.diagnosis, result.counts.variants]).toEqual(['6 pages found, 4 can be indexed, 2 cannot', 3]);
});

test('one line of robots.txt is one headline', async () => {
  const { audit } = await plant({ links: numbered(30, '/x/'), ...robots('User-agent: *\nDisallow: /x/') });
  expect((await audit({ ignore: 'thin-content' })).causes).toMatchObject([{ rule: 'blocked-by-robots', count: 30 }]);
});

test('tells new findings and fixed ones, and calls nothing fixed that it could not look at', async () => {
  const paths = ['/a', '/b', '/c', '/d'];
  const { site, audit } = await plant({ links: paths });
  const fixedAfter = async (routes) => {
    Object.assign(site.routes, routes);
    return (await audit()).sinceLast.fixed;
  };
  expect((await audit()).sinceLast).toBeUndefined();
  expect(await fixedAfter({ '/c': { status: 403 }, ...robots('User-agent: *\nDisallow: /d') })).toBe(0);
  site.routes['/b'] = page('B', NOINDEX);
  const result = await audit();
  expect(result.sinceLast).toMatchObject({ new: 1, fixed: 1 });
  expect(raised({ ...result, findings: result.findings.filter(({ isNew }) => isNew) })).toEqual(['info noindex /b']);
});

test("leaves the sitemap's files and history alone", async () => {
  const { site, space, audit, explain } = await plant();
  await space.crawl(site);
  const [sitemap, { history }] = [space.read('sitemap.xml'), await explain('/a')];
  site.routes['/a'] = page('A', NOINDEX);
  await audit();
  expect([space.read('sitemap.xml'), (await explain('/a')).history]).toEqual([sitemap, history]);
});

test('an interrupted audit resumes, and the one after it looks afresh', async () => {
  const paths = numbered(12, '/p');
  const stop = new AbortController();
  const { site, audit } = await plant({ links: paths, listed: paths, ...pagesAt(...paths) });
  site.routes['/p9'] = (_, __, times) => (times === 1 ? stop.abort() : page('Nine'));
  await expect(audit({ signal: stop.signal, concurrency: 1 })).rejects.toMatchObject({
    code: 'interrupted',
    message: 'Stopped. The next audit resumes from here.',
  });
  const result = await audit();
  expect([result.counts.inSitemap, alarms(result), site.asked('/p0')]).toEqual([13, [], 1]);
  await audit();
  expect(site.asked('/p0')).toBe(2);
});

test.each([
  ['a warning', ['/a'], ['--fail-on', 'error'], 0],
  ['a warning', ['/a'], ['--fail-on', 'warning'], 4],
  ['an error', ['/gone'], ['--fail-on', 'error'], 4],
  ['an error', ['/gone'], [], 0],
])('%s at %j with %j exits %i, and --quiet speaks only then', async (_, links, flags, expected) => {
  const { code, stdout } = await (await plant({ links })).run('--quiet', ...flags);
  expect([code, stdout !== '']).toEqual([expected, expected === 4]);
});

test('the summary leads with the diagnosis and the worst cause, and --json prints audit.json', async () => {
  const { space, run } = await plant({ links: ['/a', '/gone'] });
  expect((await run()).stdout).toMatch(/^3 pages found, 2 can be indexed, 1 cannot\n.*broken-link.*not-in-sitemap/s);
  expect(JSON.parse((await run('--json')).stdout)).toEqual(JSON.parse(space.read('audit.json')));
});
