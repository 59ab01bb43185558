// What a crawl must not request, send or pass on.
import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { explain } from '../../src/index.ts';
import { sharesLogin } from '../../src/url/site.ts';
import { leavesAsCopy } from '../../src/verdict/guard.ts';
import { serveSecureSite } from '../fetch/client.js';
import { CHROMIUM } from '../support/browser.js';
import { makeCertificate, OPENSSL } from '../support/certificates.js';
import { anchors, html, moved, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const KEY = '9f86d081884c7d659a2feaa0c55ad015';
const LOGIN = { auth: 'me:pw', header: ['X-Key: k'], insecure: true };
const withLogin = ({ requests }) => requests.filter(({ headers }) => headers.authorization || headers['x-key']);
const movedTo = (site) => ({ '*': ({ url }) => moved(site.origin + url) });

test.each([
  ['http://a.test', 'https://www.a.test', true],
  ['https://www.a.test', 'https://a.test', true],
  ['http://a.test:8080', 'https://a.test:8443', true],
  ['https://a.test', 'http://a.test', false],
  ['https://a.test', 'https://a.test:8443', false],
  ['http://a.test', 'https://shop.a.test', false],
])('a login for %s may go to %s: %s', (named, to, isShared) =>
  expect(sharesLogin(new URL(named), new URL(to))).toBe(isShared),
);

describe.skipIf(!OPENSSL)('credentials', () => {
  test('do not follow a redirect to http, though a crawl without any does', async () => {
    const [work, open] = [createWorkspace(), await serveSite(pagesAt('/'))];
    const secure = await serveSecureSite(movedTo(open), makeCertificate());
    const redirect = `${secure.origin}/ redirects to ${open.origin}/, and --auth and --header are not sent unencrypted`;
    await expect(work.crawl(secure, LOGIN)).rejects.toThrow(redirect);
    await expect(work.crawl(secure.origin.replace('//', '//me:pw@'), { insecure: true })).rejects.toThrow(redirect);
    expect((await explain(secure.origin, { ...LOGIN, env: work.env })).finalEvidence).toBe(redirect);
    expect(open.requests).toEqual([]);
    expect((await work.crawl(secure, { insecure: true })).listed).toBe(1);
  });

  test('follow a redirect to https, in a crawl and in explain', async () => {
    const work = createWorkspace();
    const secure = await serveSecureSite(pagesAt('/'), makeCertificate());
    const open = await serveSite(movedTo(secure));
    expect((await work.crawl(open, LOGIN)).listed).toBe(1);
    expect((await explain(open.origin, { ...LOGIN, env: work.env })).final.indexable).toBe(true);
    expect(withLogin(secure)).toEqual(secure.requests);
  });
});

test('credentials do not follow a redirect to another port', async () => {
  const other = await serveSite(pagesAt('/'));
  const site = await serveSite(movedTo(other));
  await expect(createWorkspace().crawl(site, LOGIN)).rejects.toThrow('an origin that you did not name');
  expect(other.requests).toEqual([]);
});

test("the login of a config file's https site is not used for its http address", async () => {
  const [work, site] = [createWorkspace(), await serveSite(pagesAt('/'))];
  const url = site.origin.replace('http', 'https');
  const config = work.write('sites.json', JSON.stringify({ sites: [{ url, auth: 'me:pw' }] }));
  const { code, stderr } = await work.run('explain', site.origin, '--config', config);
  expect([code, site.requests]).toEqual([2, []]);
  expect(stderr).toContain('not sent unencrypted');
});

test('a secret in a link is not requested, listed, printed or posted', async () => {
  const work = createWorkspace();
  let posted;
  const hook = await serveSite({
    '/': async (request) => {
      posted = await text(request);
      return plain('ok');
    },
  });
  const routes = { '/': html(anchors(`/account/reset?token=${KEY}`, '/bill', '/a')), ...pagesAt('/a') };
  const site = await serveSite({ ...routes, '/bill': moved(`/invoice?token=${KEY}`) });
  const { stdout } = await work.run(site.origin, '--out', 'out', '--webhook', hook.origin, '--webhook-on', 'always');
  expect(work.paths()).toEqual(['/', '/a']);
  expect(posted).toContain('token=***');
  expect(posted + stdout + JSON.stringify(site.requests)).not.toContain(KEY);
});

test('a row of buttons with a form key is not requested, however much of a page it is', async () => {
  const buttons = [1, 2, 3, 4, 5].map((stars) => `/r.php?t=1&s=${stars}&csrf=${KEY}`);
  const site = await serveSite({
    '/': html(anchors('/topic', ...buttons)),
    '/topic': html(anchors('/', ...buttons, `/f.php?t=1&csrf=${KEY}`)),
  });
  await createWorkspace().crawl(site);
  expect(site.requests.filter(({ path }) => path.includes(KEY))).toEqual([]);
});

test.each(['token', 'csrf_token'])('a %s on every link costs no page, on any night', async (name) => {
  const work = createWorkspace();
  const linked = (...paths) => anchors('/', ...paths.map((path) => `${path}?${name}=${KEY}`));
  const links = { '/': linked('/a', '/b', '/logout'), '/a': linked('/c') };
  const page = (path) => ({ headers: { etag: '"1"' }, body: html(`About ${path} ${links[path] ?? ''}`, '', path) });
  const site = await serveSite({
    '*': ({ url }) => (/^\/\w?(\?|$)/.test(url) ? page(url.split('?')[0]) : { status: 404 }),
  });
  for (const _night of [1, 2]) {
    await work.crawl(site);
    expect(work.paths().map((path) => path.split('?')[0])).toEqual(['/', '/a', '/b', '/c']);
  }
  expect(site.requests.filter(({ path }) => path.startsWith('/logout'))).toEqual([]);
});

test.each([
  ['/posts/1/delete', true],
  [`/posts/1?token=${KEY}`, false],
])('a listed URL such as %s, which is no longer requested, is no loss to the guard: %s', (path, isNoLoss) => {
  const url = { path, page: { kind: 'skipped', cause: 'action' }, previous: { listed: true } };
  expect(leavesAsCopy(url, { reason: 'excluded', evidence: '' }, {})).toBe(isNoLoss);
});

// Nothing in the replies shows that the session has changed, which is why its cookie is not sent back.
test('a choice that the server keeps in its session changes no other page', async () => {
  const [work, german] = [createWorkspace(), new Set()];
  const reply = ({ url, headers }) => {
    const session = headers.cookie ?? `PHPSESSID=${randomBytes(16).toString('hex')}`;
    if (url === '/start?l=de') german.add(session);
    const links = {
      '/': ['/start?l=de'],
      '/start?l=de': ['/shop'],
      '/shop': [german.has(session) ? '/laden' : '/tea'],
    };
    return {
      headers: { 'set-cookie': session },
      body: html(`About ${url} ${anchors(...(links[url] ?? []))}`, '', url),
    };
  };
  await work.crawl(await serveSite({ '*': reply }));
  expect(work.paths()).toEqual(['/', '/shop', '/start?l=de', '/tea']);
});

describe.skipIf(!CHROMIUM)('rendering', () => {
  const app = (code) => html(`<div id="app"></div><script>${code}</script>`);
  const load = `fetch('/api/page', { method: 'POST' }).then((reply) => reply.text()).then((text) => (app.innerHTML = text))`;
  const data = { '/api/page': plain(`<h1>Home</h1><p>${'Words of the page. '.repeat(30)}</p>`) };

  test("sends a script's data query, and nothing that acts or is excluded", async () => {
    const acts = `fetch('/api/me', { method: 'PUT' }); fetch('/gone'); fetch('/admin/x', { method: 'POST' }); fetch('/g/collect');`;
    const site = await serveSite({ '/': app(acts + load), '/gone': moved('/logout'), ...data });
    const result = await createWorkspace().crawl(site, { render: 'auto', exclude: ['/admin/'], include: ['/$'] });
    expect(result.listed).toBe(1);
    expect(site.requests.map(({ path }) => path).sort()).toEqual([
      '/',
      '/api/page',
      '/gone',
      '/robots.txt',
      '/sitemap.xml',
    ]);
  });

  test('names the filter that kept a page empty', async () => {
    const site = await serveSite({ '/': app(load), ...data });
    await expect(createWorkspace().crawl(site, { render: 'auto', exclude: ['/api/'] })).rejects.toThrow(
      '/api/page was not sent (matches --exclude /api/)',
    );
  });
});
