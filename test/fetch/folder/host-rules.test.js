import { expect, test } from 'vitest';
import { openBuiltSite } from '../../../src/crawl/folder/built-site.ts';
import { built, filesAt, home, PUBLIC } from '../../support/built-folder.js';

async function open(files, staticHost, root = `${PUBLIC}/`) {
  const { dist } = built({ 'index.html': home(), ...filesAt('page/index.html', 'flat.html'), ...files });
  const site = await openBuiltSite(dist, new URL(root), { staticHost, isRendered: false });
  const client = site.openClient(PUBLIC, 'test');
  return { ...site, get: (path) => client.get(PUBLIC + path, () => ({ maxBytes: 1000 })) };
}

const answerOf = ({ status, headers }) => `${status} ${headers.location?.replace(PUBLIC, '') ?? ''}`.trim();

test.each([
  ['/old /new', '/old', '301 /new'],
  ['/old /new', '/old/?a=1', '301 /new?a=1'],
  ['/old /new', '/Old', '404'],
  ['\uFEFF# moved\r\n  /old\t/new#top 302 # why\r\n', '/old', '302 /new#top'],
  ['/o* /first\n/old /second', '/old', '301 /first'],
  ['/news/* /blog/:splat', '/news/a/b/', '301 /blog/a/b/'],
  ['/news/* /blog/:splat', '/news', '301 /blog/'],
  ['/news/* /blog/:splat', '/newsletter', '404'],
  ['/:year/:slug /p/:slug-:year', '/2024/hello', '301 /p/hello-2024'],
  ['/über /uber', '/%C3%BCber', '301 /uber'],
  ['/a.b /c', '/axb', '404'],
  ['/store id=:id /item/:id 301', '/store?id=7', '301 /item/7'],
  ['/store id=:id /item/:id 301', '/store?id=7&x=1', '404'],
  ['/page/ /new', '/page/', '200'],
  ['/page/ /new 301!', '/page/', '301 /new'],
  ['/page /page/ 301!', '/page/', '200'],
  ['/page/* /404.html 410!', '/page/', '410'],
  ['/ /de/ 302! Language=de', '/', '200'],
  ['/page/* 200! Role=admin', '/page/', '404'],
  ['/alias /flat.html 200', '/alias', '200'],
  ['/alias /missing.html 200', '/alias', '404'],
  ['https://old.test/* https://example.test/:splat 301!', '/page/', '200'],
  ['https://example.test/page/* https://new.test:8443/:splat 301!', '/page/', '301 https://new.test:8443/'],
  ['/old /new', '/_redirects', '404'],
])('under %j, %s gives %s', async (rules, path, answer) => {
  const site = await open({ _redirects: rules });
  expect([answerOf(await site.get(path)), site.warnings]).toEqual([answer, []]);
});

test.each([
  ['cloudflare', '/page/ /new', '/page/', '302 /new'],
  ['cloudflare', '/old /new', '/old/', '404'],
  ['cloudflare', '', '/flat.html', '308 /flat'],
  ['cloudflare', '', '/page/index.html', '308 /page/'],
  ['netlify', '', '/flat/', '301 /flat'],
  ['github', '', '/flat/', '404'],
  ['github', '/old /new', '/old', '404'],
])('on %s, under %j, %s gives %s', async (host, rules, path, answer) => {
  expect(answerOf(await (await open({ _redirects: rules }, host)).get(path))).toBe(answer);
});

test("below a path, rules may start at the host's root or at the folder's", async () => {
  const site = await open({ _redirects: '/docs/a /docs/page/\n/b /page/' }, undefined, `${PUBLIC}/docs/`);
  expect([await site.get('/docs/a'), await site.get('/docs/b')].map(answerOf)).toEqual([
    '301 /docs/page/',
    '301 /docs/page/',
  ]);
});

test('_headers adds up, detaches, and leaves out the rules of other hosts', async () => {
  const site = await open({
    _headers: [
      '/*\n  X-Robots-Tag: noarchive\n  Last-Modified: Mon, 01 Jan 2024 00:00:00 GMT',
      '/:name/\n\tx-robots-tag: noindex\n  Link: </:name>; rel="canonical"',
      '/flat*\n  ! X-Robots-Tag',
      'https://:project.pages.dev/*\n  X-Robots-Tag: none',
    ].join('\n\n'),
  });
  const { headers } = await site.get('/page/');
  expect(headers).toMatchObject({ 'x-robots-tag': ['noarchive', 'noindex'], link: ['</page>; rel="canonical"'] });
  expect(headers['last-modified']).toBeUndefined();
  expect((await site.get('/flat.html')).headers['x-robots-tag']).toBeUndefined();
});

test('bad lines are named, and the others still count', async () => {
  const site = await open({
    _redirects: '/a\nb /c\n/d /e 30l\n/f g\n/ok /page/',
    _headers: 'X-Robots-Tag: noindex\n/page/\n  X-Robots-Tag noindex\ninternal/*\n  X-Robots-Tag: noindex',
  });
  const places = ['1', '2', '3', '4']
    .map((line) => `_redirects, line ${line}`)
    .concat(['1', '3', '4'].map((line) => `_headers, line ${line}`));
  expect(site.warnings.map((warning) => warning.split(' is ')[0])).toEqual(places);
  expect(answerOf(await site.get('/ok'))).toBe('301 /page/');
  expect((await site.get('/page/')).headers['x-robots-tag']).toBeUndefined();
  expect((await open({ _redirects: '/a /b 301!' }, 'cloudflare')).warnings).toEqual([expect.stringContaining('no !')]);
});

test('rules that are not read, or that a file shadows, get one notice each', async () => {
  const site = await open({
    '.htaccess': '',
    'page/.htaccess': '',
    'vercel.json': '{}',
    _redirects: '/page /page/\n/flat /new',
  });
  expect(site.notices).toEqual([
    expect.stringContaining('.htaccess and vercel.json'),
    expect.stringContaining('line 2'),
  ]);
  expect((await open({ _redirects: '/* /index.html 200' })).notices).toEqual([]);
});

test('a link that another server answers is neither listed nor broken', async () => {
  const site = built({
    'index.html': home('/a', '/api/docs'),
    _redirects: '/api/* https://api.test/:splat 200',
    ...filesAt('a.html'),
  });
  expect(await site.crawl()).toMatchObject({ listed: 2, warnings: [] });
  expect(await site.audit()).toMatchObject({ findingCounts: { error: 0 }, notes: [] });
});
