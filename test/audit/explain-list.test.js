import { expect, test } from 'vitest';
import { moved, numbered, plain, serveSite } from '../support/site.js';
import { NOINDEX, page, plant, urlset } from './sites.js';

/** Runs the command on a file with this text, and gives its JSON and what it printed on stderr. */
async function explainList(space, text, ...flags) {
  const where = ['--out', space.out, '--state', space.state, '--retries', '0', '--json'];
  const { code, stdout, stderr } = await space.run('explain', '--list', space.write('list', text), ...where, ...flags);
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

const ends = ({ results }) => results.map(({ final }) => [final.url, final.status, final.reason]);
const logins = (site) => [...new Set(site.requests.map(({ headers }) => headers.authorization ?? headers['x-key']))];

test("gives each row's end in the file's order, and asks once for each URL", async () => {
  const other = await serveSite({ '/robots.txt': plain('User-agent: *\nDisallow: /shut'), '/new': page('New') });
  const { site, space } = await plant({
    '/old': moved('/older', 302),
    '/older': moved(`${other.origin}/new`),
    '/shut': moved(`${other.origin}/shut`),
    '/skip': moved(`${other.origin}/excluded`),
    '/loop': moved('/loop2'),
    '/loop2': moved('/loop'),
  });
  const rows = ['/old', '/gone', '/shut', '/a', '/skip', '/loop', '/old'].map((path) => site.origin + path);
  const list = await explainList(space, [...rows, `${other.origin}/new`].join('\n'), '--exclude', '/excluded');
  expect(ends(list)).toEqual([
    [`${other.origin}/new`, 200, null],
    [`${site.origin}/gone`, 404, 'not-found'],
    [`${other.origin}/shut`, null, 'blocked-by-robots'],
    [`${site.origin}/a`, 200, null],
    [`${other.origin}/excluded`, null, 'excluded'],
    [`${site.origin}/loop`, 301, 'redirect'],
    [`${other.origin}/new`, 200, null],
    [`${other.origin}/new`, 200, null],
  ]);
  expect(list.results[0].redirects).toEqual([
    { url: `${site.origin}/old`, status: 302, location: `${site.origin}/older` },
    { url: `${site.origin}/older`, status: 301, location: `${other.origin}/new` },
  ]);
  expect([site.asked('/robots.txt'), site.asked('/old'), other.asked('/robots.txt')]).toEqual([1, 1, 1]);
  expect(['/new', '/shut', '/excluded'].map(other.asked)).toEqual([1, 0, 0]);
  expect(space.read('explain.csv').split('\r\n')[1]).toContain(`/old,302,false,redirect,`);
});

test('gives up on an endless chain of redirects', async () => {
  const { explain } = await plant({ '*': ({ url }) => moved(`${url}x`) });
  const { redirects, final, finalEvidence } = await explain('/x');
  expect([redirects.length, final.reason, finalEvidence]).toEqual([10, 'redirect', 'more than 10 redirects in a row']);
});

test.each([
  [
    "a crawler's export",
    (origin) => `Address,Status Code,Indexability\n${origin}/old,301,Non-Indexable\n${origin}/a,200,Indexable`,
  ],
  ['a sitemap', (origin) => urlset(['/old', '/a'], origin)],
  [
    'a table with dates that could be read in two ways',
    (origin) => `url;lastmod\n${origin}/old;03/04/2024\n${origin}/a;`,
  ],
])('explains every row of %s', async (_, fileOf) => {
  const { site, space } = await plant({ '/old': moved('/a') });
  const { results } = await explainList(space, fileOf(site.origin));
  expect(results.map(({ reason }) => reason)).toEqual(['redirect', null]);
});

test('a host that is down costs only its own rows', async () => {
  const down = await serveSite({ '/robots.txt': { status: 503 } });
  const { site, space } = await plant({ '/old': moved(`${down.origin}/b`) });
  const list = await explainList(space, `${down.origin}/a\n${site.origin}/old\n${site.origin}/a`);
  expect(ends(list).map(([, , reason]) => reason)).toEqual(['not-checked', 'not-checked', null]);
  expect(down.requests.map(({ path }) => path)).toEqual(['/robots.txt']);
  expect(list.warnings).toEqual([expect.stringContaining(`${down.origin}/robots.txt`)]);
});

test('credentials go to the named or the only origin, and never to another', async () => {
  const other = await serveSite({ '/new': page('New') });
  const { site, space, explain } = await plant({ '/old': moved(`${other.origin}/new`) });
  const mixed = `${other.origin}/new\n${site.origin}/old`;
  expect((await explainList(space, mixed, '--auth', 'me:pw')).stderr).toContain('sent to none');
  expect(logins(site)).toEqual([undefined]);
  site.requests.length = 0;
  await explainList(space, mixed, site.origin, '--header', 'X-Key: k');
  await explainList(space, `${site.origin}/old`, '--header', 'X-Key: k');
  await explain('/old', { header: ['X-Key: k'] });
  expect([logins(site), logins(other)]).toEqual([['k'], [undefined]]);
});

test('asks a staging copy for paths and public URLs, also after a redirect', async () => {
  const live = await serveSite({});
  const { site, space } = await plant({ '/old': moved(`${live.origin}/a`) });
  const list = await explainList(space, `${live.origin}/old\n/a`, site.origin, '--public-url', live.origin);
  expect(ends(list)).toEqual(Array(2).fill([`${live.origin}/a`, 200, null]));
  expect(live.requests).toEqual([]);
});

test('keeps to --concurrency, and passes a cookie gate for every row', async () => {
  let inFlight = 0;
  let most = 0;
  const { site, space } = await plant({
    async '*'({ url, headers }) {
      most = Math.max(most, ++inFlight);
      await new Promise((resolve) => setTimeout(resolve, 10));
      inFlight--;
      return headers.cookie
        ? page(url.startsWith('/p') ? `Product ${url}` : 'Search')
        : { status: 302, headers: { location: url, 'set-cookie': 'seen=1' }, body: '' };
    },
  });
  const { results } = await explainList(space, numbered(20, `${site.origin}/p`).join('\n'), '--concurrency', '2');
  expect([results.filter(({ indexable }) => indexable).length, most]).toEqual([20, 2]);
});

test('suggests a page by its path or its old title, and only one that is still live', async () => {
  const { site, space } = await plant({
    links: ['/shop/blue-wool-hat', '/shop/green-silk-scarf', '/node/7'],
    '/shop/blue-wool-hat': page('Hat'),
    '/shop/green-silk-scarf': page('Scarf'),
    '/node/7': page('Caring for wool'),
  });
  await space.crawl(site);
  site.routes['/'] = page('Home', '', '/shop/blue-wool-hat', '/shop/green-silk-scarf', '/guide');
  site.routes['/guide'] = site.routes['/node/7'];
  site.routes['/node/7'] = undefined;
  await space.crawl(site, { force: true });
  site.routes['/shop/green-silk-scarf'] = page('Scarf', NOINDEX);
  // Enough rows that the look-ups go through an index.
  const paths = ['/blue-wool-hat.php', '/node/7', '/green-silk-scarf', ...numbered(10, '/x'), '/guide'];
  const { results } = await explainList(space, paths.join('\n'), site.origin);
  const suggestions = results.map(({ suggestion }) => suggestion?.replace(site.origin, ''));
  expect(suggestions).toEqual(['/shop/blue-wool-hat', '/guide', ...Array(12).fill(undefined)]);
  expect(results.at(-1).path).toEqual([`${site.origin}/`, `${site.origin}/guide`]);
});

test.each([
  [[], /<url> is missing.*--list/],
  [['--list', 'missing.txt'], /Cannot read missing.txt/],
  [['--list', 'empty.txt'], /no URL to explain/],
  [['--list', 'long.txt'], /limit of 100,000 URLs/],
  [['--list', 'one.txt', '--out', 'one.txt'], /explain.csv/],
])('refuses %j before any request', async (args, message) => {
  const { site, space } = await plant();
  space.write('empty.txt', '# nothing\n');
  space.write('one.txt', site.origin);
  space.write('long.txt', `${site.origin}/\n`.repeat(100_001));
  const { code, stderr } = await space.run('explain', ...args);
  expect([code > 0, stderr, site.requests]).toEqual([true, expect.stringMatching(message), []]);
});

test('a public site cannot lead to a private address', async () => {
  const { site, space } = await plant();
  // A proxy on loopback plays the public site, so no request leaves this machine.
  const proxy = await serveSite({ 'http://192.0.2.1/old': moved(`${site.origin}/a`) });
  const { results } = await explainList(space, 'http://192.0.2.1/old', '--proxy', proxy.origin);
  expect(results[0].final).toMatchObject({ url: `${site.origin}/a`, status: null, reason: 'not-checked' });
  expect(results[0].finalEvidence).toContain('private address');
  expect([proxy.requests.map(({ path }) => path), site.requests]).toEqual([
    ['http://192.0.2.1/robots.txt', 'http://192.0.2.1/old'],
    [],
  ]);
});

test('the summary speaks for Google', async () => {
  const { site, space } = await plant({
    '/robots.txt': plain('User-agent: Googlebot\nDisallow: /a'),
    '/old': moved('/a'),
  });
  const list = space.write('list', `${site.origin}/old\n${site.origin}/`);
  const { stdout } = await space.run('explain', '--list', list, '--out', space.out);
  expect(stdout).toMatch(/with 1 ending at a page.*1 {2}redirect to a URL that is blocked by robots\.txt/s);
  expect(space.read('explain.csv')).toContain(',blocked-by-robots,indexable,');
});
