import { expect, test } from 'vitest';
import { moved } from '../support/site.js';
import { canonical, NOINDEX, page, plant, robots } from './sites.js';

const disallow = (agent) => robots(`User-agent: ${agent}\nDisallow: /a`);
const gate = ({ headers }) =>
  headers.cookie ? page('A') : { status: 302, headers: { location: '/a', 'set-cookie': 'seen=1' }, body: '' };

// biome-ignore format: one case to a line
test.each([
  ['a duplicate', '/index.html', { '/index.html': page('Home', '', '/a') }, 'duplicate', 'the same content as', 'duplicate'],
  ['a canonical', '/a', { '/a': page('A', canonical('/')) }, 'non-canonical', 'rel="canonical"', 'canonical'],
  ['a redirect', '/a', { '/a': moved('/') }, 'redirect', 'HTTP 301 to', 'response'],
  ['a missing page', '/gone', {}, 'not-found', 'HTTP 404', 'response'],
  ['a refusal', '/a', { '/a': { status: 403 } }, 'not-checked', 'HTTP 403', 'response'],
  ['noindex', '/a', { '/a': page('A', NOINDEX) }, 'noindex', NOINDEX, 'noindex'],
  ['a block of all', '/a', disallow('*'), 'blocked-by-robots', 'line 2', 'robots.txt'],
  ['a block of us alone', '/a', disallow('sitetrawl'), 'blocked-by-robots', 'not Googlebot or Bingbot', 'robots.txt'],
  ['a broken canonical', '/a', { '/a': page('A', canonical('/gone')) }, null, 'is ignored', undefined],
  ['a soft 404', '/a', { '/a': page('Page not found') }, 'not-found', 'HTTP 200', 'response'],
  ['the page that any URL gets', '/gone', { '*': page('Try our search') }, 'not-found', 'cannot exist', 'response'],
  ['a real page beside those', '/a', { '*': page('Try our search') }, null, 'HTTP 200', undefined],
  ['the home page under another URL', '/gone', { '*': page('Home', '', '/a') }, 'not-found', 'cannot exist', 'response'],
  ['a home page that any URL gets', '/', { '*': page('Home', '', '/a') }, null, 'HTTP 200', undefined],
  ['a cookie gate', '/a', { '/a': gate }, null, 'HTTP 200', undefined],
])('explains %s', async (_, path, routes, reason, evidence, deciding) => {
  const result = await (await plant(routes)).explain(path);
  expect(result).toMatchObject({ indexable: !reason, reason, evidence: expect.stringContaining(evidence) });
  expect(result.checks.find(({ outcome }) => outcome === 'fail')?.name).toBe(deciding);
});

test.each([
  ['robots.txt', disallow('Googlebot')],
  ['tag', { '/a': page('A', '<meta name="googlebot" content="noindex">') }],
])('a %s that binds one engine leads the answer, even with --quiet', async (cure, routes) => {
  const { site, space } = await plant(routes);
  const { stdout } = await space.run('explain', `${site.origin}/a`, '--quiet');
  expect(stdout).toMatch(new RegExp(`^\\S+ is closed to Googlebot.*Googlebot: .*Fix: .*${cure}`, 's'));
});

test.each(['crawl', 'audit'])('knows the links only after %s has run', async (command) => {
  const { site, space, audit, explain } = await plant({ '/a': page('A', '', '/b'), '/b': page('B'), '/c': page('C') });
  const before = await explain('/c');
  expect([before.indexable, before.path, before.checks.at(-1).outcome]).toEqual([true, [], 'unknown']);
  await (command === 'crawl' ? space.crawl(site) : audit());
  expect((await explain('/c')).reason).toBe('unlinked');
  expect((await explain('/b')).path).toEqual(['/', '/a', '/b'].map((path) => site.origin + path));
});

test.each([{ maxDepth: 0 }, { exclude: ['/a'] }])('calls no page unlinked after an audit with %j', async (options) => {
  const { audit, explain } = await plant({ '/a': page('A', '', '/b'), '/b': page('B') });
  await audit(options);
  expect((await explain('/b')).reason).toBe(null);
});

test('says that a site is down, and passes no verdict', async () => {
  const { site, space } = await plant({ '/robots.txt': (request) => void request.socket.destroy() });
  const { code, stdout, stderr } = await space.run('explain', `${site.origin}/a`, '--retries', '0');
  expect([code > 0, stdout, stderr]).toEqual([true, '', expect.stringContaining('robots.txt')]);
});

test('--json prints the explanation, and --quiet nothing for a good page', async () => {
  const { site, space } = await plant();
  const ask = async (flag) => (await space.run('explain', `${site.origin}/a`, flag)).stdout;
  expect(JSON.parse(await ask('--json'))).toMatchObject({ url: `${site.origin}/a`, indexable: true, fix: null });
  expect(await ask('--quiet')).toBe('');
});

test('gives each engine its own verdict, and the headline speaks for Google', async () => {
  const { site, space, explain } = await plant(disallow('Bingbot'));
  expect((await explain('/a')).engines).toMatchObject({
    googlebot: { indexable: true, reason: null },
    bingbot: { indexable: false, reason: 'blocked-by-robots', evidence: expect.stringContaining('line 2') },
  });
  expect((await space.run('explain', `${site.origin}/a`)).stdout).toMatch(
    /^\S+ can be indexed by Google, but is closed to Bingbot/,
  );
});

test('says since when a page is left out', async () => {
  const { site, space, explain } = await plant();
  await space.crawl(site);
  site.routes['/a'] = page('A', NOINDEX);
  await space.crawl(site, { force: true });
  const removal = (await explain('/a')).events.at(-1);
  expect(removal).toMatchObject({ event: 'removed', reason: 'noindex', evidence: NOINDEX });
  const { stdout } = await space.run('explain', `${site.origin}/a`, '--state', space.state);
  expect(stdout).toMatch(new RegExp(`^\\S+ is left out since ${new Date(removal.at).getUTCDate()} \\w+: noindex`));
});

test("gives the page's date and its source, from the live page until there is state", async () => {
  const dated = (day) => page('A', `<meta property="article:modified_time" content="${day}">`);
  const { site, space, explain } = await plant({ '/a': dated('2024-03-01') });
  expect((await explain('/a')).date).toEqual({ lastmod: '2024-03-01', source: 'page' });
  await space.crawl(site);
  site.routes['/a'] = dated('2024-05-01');
  expect((await explain('/a')).date).toEqual({ lastmod: '2024-03-01', source: 'page' });
});

test('a page that used to end properly and now stops short is not checked', async () => {
  const { site, space, explain } = await plant();
  await space.crawl(site);
  site.routes['/a'] = '<!doctype html><html><head><title>A</title></head><body><div><p>All about';
  site.routes['/b'] = '<!doctype html><title>B</title><div><p>This one never had its end tags';
  site.routes['/'] = page('Home', '', '/a', '/b');
  expect(await explain('/a')).toMatchObject({
    reason: 'not-checked',
    evidence: expect.stringContaining('stops short'),
  });
  await space.crawl(site);
  expect([(await explain('/a')).reason, (await explain('/b')).reason]).toEqual(['not-checked', null]);
});
