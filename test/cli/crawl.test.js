import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { anchors, html, numbered, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace, until } from '../support/workspace.js';

const SMALL = { '/': html(anchors('/a', '/gone')), ...pagesAt('/a') };
const robotsMeta = (content) => `<meta name="robots" content="${content}">`;

async function setUp(routes) {
  const [site, space] = [await serveSite({ ...routes }), createWorkspace()];
  const begin = (...args) => space.start(site.origin, '--out', 'out', '--retries', '0', ...args);
  return { ...space, site, begin, command: (...args) => begin(...args).done };
}

test('a pipe gets the summary, with no progress and no colour', async () => {
  const { command, paths } = await setUp(SMALL);
  const { code, stdout, stderr } = await command();
  expect([code, stderr, paths()]).toEqual([0, '', ['/', '/a']]);
  expect(stdout).toMatch(/^Listed 2 URLs.*Wrote \S*sitemap.xml.*1 not-found.*\/gone.*HTTP 404.*Sitemap: http/s);
  expect(stdout).toMatch(/^[ -~\n]+$/);
});

test('--quiet prints nothing unless something is wrong', async () => {
  const { command, site } = await setUp(SMALL);
  expect(await command('--quiet')).toEqual({ code: 0, stdout: '', stderr: '' });
  site.routes['/a'] = { status: 403 };
  expect(await command('--quiet')).toEqual({ code: 0, stdout: '', stderr: expect.stringMatching(/^warning: .*403/) });
});

test('--json is one document and --log-level JSON lines, with no secret in either', async () => {
  const { command, site, env } = await setUp(SMALL);
  Object.assign(env, { SITETRAWL_HEADER: 'X-Key: s3cret', SITETRAWL_AUTH: 'me:beaten-by-the-flag' });
  const { stdout, stderr } = await command('--json', '--log-level', 'debug', '--auth', 'me:s3cret');
  expect(JSON.parse(stdout)).toMatchObject({ site: site.origin, complete: true, listed: 2, added: 2, warnings: [] });
  const logs = stderr.trim().split('\n');
  expect(logs.map((row) => JSON.parse(row).msg)).toContain('crawl finished');
  expect(site.requests[0].headers).toMatchObject({ 'x-key': 's3cret', authorization: `Basic ${btoa('me:s3cret')}` });
  for (const secret of ['s3cret', btoa('me:s3cret')]) expect(stdout + stderr).not.toContain(secret);
});

test('a held-back run exits 3 with one JSON document, and the old files stay', async () => {
  const pages = numbered(9, '/p');
  const { command, site, snapshot } = await setUp({ '/': html(anchors(...pages)), ...pagesAt(...pages) });
  await command();
  const before = snapshot();
  site.routes['/'] = html(anchors('/p0'));
  const { code, stdout, stderr } = await command('--json');
  expect(JSON.parse(stdout)).toMatchObject({ removed: 8, files: [], error: { code: 'held-back' } });
  expect([code, stderr, snapshot()]).toEqual([3, expect.stringContaining('--force'), before]);
});

test('an unusable --out exits 1 before any request', async () => {
  const { command, site, write } = await setUp(SMALL);
  write('out', 'a file');
  expect(await command()).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot write.*--out/) });
  expect(site.requests).toEqual([]);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('a second run exits 5, and %s exits %i with the old files untouched', async (signal, code) => {
  const { command, begin, site, snapshot } = await setUp(SMALL);
  await command();
  const before = snapshot();
  Object.assign(site.routes, { '/': html(anchors('/stuck')), '/stuck': () => undefined });
  const child = begin();
  await until(() => site.asked('/stuck') > 0);
  expect((await command()).code).toBe(5);
  child.kill(signal);
  expect(await child.done).toMatchObject({ code, stderr: expect.stringContaining('next run resumes') });
  expect(snapshot()).toEqual(before);
});

test.each([[[]], [['--json']], [['--dry-run']]])("a site's control characters are not printed: %j", async (args) => {
  const noindex = robotsMeta('noindex, \x1b[2J\x07\x9b\u202e\nerror: forged');
  const { command } = await setUp({ '/': html(anchors('/a')), '/a': html('A', noindex) });
  const { stdout, stderr } = await command(...args);
  expect(stdout).toContain('[2J');
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(stdout + stderr).not.toMatch(/^error: forged/m);
});

test('--public-url may carry a path', async () => {
  const { command, entries, read } = await setUp(SMALL);
  const base = 'https://example.com/docs';
  await command('--public-url', base, '--max-urls-per-file', '1', '--robots-txt', 'out/robots.txt');
  expect(entries().map(({ loc }) => loc)).toEqual([`${base}/`, `${base}/a`]);
  expect(read('sitemap.xml')).toContain(`${base}/sitemap-2.xml`);
  expect(read('robots.txt')).toBe(`Sitemap: ${base}/sitemap.xml\n`);
});

const disallow = (path) => ({ '/robots.txt': plain(`User-agent: *\nDisallow: ${path}`) });
const home = (body, head) => ({ '/': html(body, head) });
const CHALLENGE = { status: 403, headers: { 'cf-mitigated': 'challenge' } };

test.each([
  ['robots.txt', disallow('/'), [], 1, /line 2.*Disallow: \/.*--ignore-robots/],
  ['noindex', home('Hi', robotsMeta('noindex')), [], 1, /<meta.*Remove the noindex/],
  ['a canonical', home('Hi', '<link rel="canonical" href="https://live.test/">'), [], 1, /live\.test.*--public-url/],
  ['a firewall', { '/': CHALLENGE }, [], 1, /firewall/],
  ['--unlisted', {}, ['--unlisted', '/'], 1, /--unlisted \//],
  [
    'a shell',
    home('<div id="root"></div><script src="/app.js"></script>'),
    ['--render', 'never'],
    0,
    /^warning: .*--render/,
  ],
  ['a nofollow page', home(anchors('/a'), robotsMeta('nofollow')), [], 0, /one URL.*--follow-nofollow/],
  ['a nofollow link', home('<a rel="nofollow" href="/a">A</a>'), [], 0, /one URL.*--follow-nofollow/],
  ['another host', home(anchors('https://live.test/a')), [], 0, /one URL.*--public-url https:\/\/live\.test/],
  ['blocked links', { ...disallow('/a'), ...home(anchors('/a')) }, [], 0, /one URL.*Disallow: \/a/],
  ['--include', {}, ['--include', '/blog/'], 1, /no --include \(\/blog\/\).*Loosen/],
  ['--exclude', home(anchors('/a')), ['--exclude', '/a'], 0, /one URL.*--exclude \/a/],
  ['no links', home('Hi'), [], 0, /one URL.*no <a href>/],
])('an empty or one-URL sitemap is explained: %s', async (_, routes, args, code, answer) => {
  const { command, snapshot } = await setUp({ ...SMALL, ...routes });
  expect(await command(...args)).toMatchObject({ code, stderr: expect.stringMatching(answer) });
  expect(Object.keys(snapshot())).toEqual(code === 0 ? ['sitemap.xml'] : []);
});

test('the library prints nothing, even with warnings and errors', async () => {
  const { site, folder, env, paths } = await setUp({ ...SMALL, '/gone': { status: 403 } });
  const script = `
    import { crawl, writeSitemap } from '${new URL('../../dist/index.js', import.meta.url)}';
    const { warnings } = await crawl('${site.origin}', { out: 'out', retries: 0 });
    const { code } = await writeSitemap([]).catch((error) => error);
    console.log(warnings.length, code);`;
  const output = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    cwd: folder,
    env,
  });
  expect([output, paths()]).toEqual([{ stdout: '1 failed\n', stderr: '' }, ['/', '/a']]);
});

test.each([{ maxPage: 1 }, { concurrency: 0 }])('the library refuses %j before any request', async (options) => {
  const { site, crawl } = await setUp(SMALL);
  await expect(crawl(site, options)).rejects.toMatchObject({ name: 'SitetrawlError', code: 'usage' });
  expect(site.requests).toEqual([]);
});
