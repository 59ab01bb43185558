import { expect, test } from 'vitest';
import { CHROMIUM } from '../../support/browser.js';
import { built, filesAt, home, listedFrom, PUBLIC } from '../../support/built-folder.js';
import { prose } from '../../support/prose.js';
import { html } from '../../support/site.js';

const SHELL = html('<div id="root"></div><script src="/app.js"></script>');
const nextPage = (digest) =>
  `<!DOCTYPE html><html id="__next_error__"><body><script>self.__next_f.push([1,"9:E{\\"digest\\":\\"${digest}\\"}\\n"])</script></body></html>`;

test('fragments, JSON, unlinked shells and exported redirects are left out, each with its reason', async () => {
  const site = built({
    'index.html': home('/api/', '/linked-shell/', '/by-hand.html'),
    'parts/footer.html': '<footer><svg><title>Logo</title></svg><a href="/">Home</a></footer>',
    'api/index.html': '{ "posts": [] }',
    'offline/index.html': SHELL,
    'start.html': nextPage('NEXT_REDIRECT;replace;/by-hand.html?a=1\\u0026b=2;307;'),
    'linked-shell/index.html': SHELL,
    'by-hand.html': `<h1>By hand</h1><p>${prose('hand')}`,
    'titled.html': `<title>Notes</title><p>${prose('notes')}`,
    'braces.html': `[draft] <html><p>NEXT_REDIRECT;replace;/a;307; ${prose('draft')}`,
  });
  await site.crawl();
  expect(site.space.paths()).toEqual(['/', '/braces.html', '/by-hand.html', '/linked-shell/', '/titled.html']);
  const evidence = Object.fromEntries(
    (await site.audit()).pages.map((page) => [page.url.slice(PUBLIC.length), page.evidence]),
  );
  expect(evidence).toMatchObject({
    '/api/': 'its file holds JSON',
    '/offline/': 'it is an empty shell that nothing links to',
    '/parts/footer.html': expect.stringContaining('fragment'),
    '/start.html': expect.stringContaining(`to ${PUBLIC}/by-hand.html?a=1&b=2`),
  });
});

test('a folder for each language needs no index.html at the root', async () => {
  const site = built({ '200.html': SHELL, 'en/index.html': home('/de/'), ...filesAt('de/index.html') });
  await site.crawl();
  expect(site.space.paths()).toEqual(['/de/', '/en/']);
  expect((await site.audit()).findingCounts.error).toBe(0);
  await expect(listedFrom(filesAt('docs/index.html'))).rejects.toThrow('has no index.html');
});

const APP = `const pages = ${JSON.stringify({ '/': prose('home'), '/a': prose('a'), '/a/b': prose('b') })};
  const text = pages[location.pathname];
  document.title = text ? location.pathname : 'Oops';
  root.innerHTML = '<main><h1>' + document.title + '</h1><p>' + (text ?? 'There is nothing at this address of the app, sorry.') +
    '</p><a href="/a">a</a> <a href="/a/b">b</a> <a href="/gone">c</a></main>';`;

test.skipIf(!CHROMIUM).each([
  ['an index.html that is the only page', {}, '/ /a /a/b'],
  ['200.html', { '200.html': SHELL, ...filesAt('terms.html') }, '/ /a /a/b /terms.html'],
  ['a rewrite rule', { _redirects: '/* /index.html 200', ...filesAt('terms.html') }, '/ /a /a/b /terms.html'],
  ['nothing, when there are other pages', filesAt('terms.html'), '/ /terms.html'],
])(
  "an app's routes are rendered from %s",
  async (_, files, paths) => {
    const listed = await listedFrom(
      { 'index.html': SHELL, 'app.js': APP, ...files },
      { render: 'auto', browser: CHROMIUM },
    );
    expect(listed.join(' ')).toBe(paths);
  },
  60_000,
);

test('without a browser, 200.html does not make a page of a broken link', async () => {
  expect(await listedFrom({ 'index.html': home('/a', '/typo'), '200.html': SHELL, ...filesAt('a.html') })).toEqual([
    '/',
    '/a',
  ]);
});
