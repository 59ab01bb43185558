import { describe, expect, test } from 'vitest';
import { shell, useBrowser } from '../fetch/browser/visiting.js';
import { CHROMIUM } from '../support/browser.js';
import { plain } from '../support/site.js';

describe.skipIf(!CHROMIUM)('a rendered page', () => {
  const serve = useBrowser();

  test.each([
    ['a short timer', `show(''); setTimeout(() => link('/next'), 500)`],
    ['a longer timer while it is empty', `setTimeout(() => link('/next'), 2500)`],
    ['endless polling', `link('/next'); setInterval(() => fetch('/poll?' + Date.now()), 100)`],
    ['polling without a pause', `link('/next'); (async () => { for (;;) await fetch('/poll'); })()`],
    ['an endless animation', `(function draw() { link('/next'); requestAnimationFrame(draw); })()`],
    ['a reload', `link('/next'); onload = () => location.reload()`],
    ['a tidied query', `history.replaceState(0, '', '?page=1#top'); link('/next')`],
    ['a web component', `app.attachShadow({ mode: 'closed' }).innerHTML = '<a href="/next">next</a>'`],
  ])('gives its links after %s', async (_, code) => {
    // The time-out is longer than the test's own, so it cannot be what ends the wait.
    const site = await serve({ '/': shell(code), '*': plain('') }, { timeoutMs: 600_000 });
    expect(await site.linksOf()).toEqual(['/next']);
    expect(site.asked('/')).toBe(1);
  });

  test('gives what it has when a request never ends', async () => {
    const site = await serve({ '/': shell(`link('/next'); fetch('/wait')`), '/wait': () => {} }, { timeoutMs: 2000 });
    expect(await site.linksOf()).toEqual(['/next']);
  });

  test.each([
    `location.href = '/new'`,
    `setTimeout(() => location.replace('/new'), 300)`,
    `history.replaceState(0, '', '/new')`,
    `history.pushState(0, '', '/new')`,
  ])('is a redirect after %s', async (code) => {
    const site = await serve({ '/': shell(code) });
    expect((await site.visit()).page).toMatchObject({ kind: 'redirect', status: 200, target: `${site.origin}/new` });
    expect(site.paths()).toEqual(['/']);
  });

  test.each([
    ['503', { status: 503 }, { kind: 'failure', retryable: true }],
    ['429', { status: 429 }, { kind: 'failure', retryable: true }],
    ['no answer', () => {}, { kind: 'failure', retryable: true, timedOut: true }],
    ['404', { status: 404 }, { kind: 'document', shell: true }],
  ])('that stays empty after %s for its data', async (_, data, expected) => {
    const routes = { '/': shell(`fetch('/data').then((reply) => reply.json()).then(link)`), '/data': data };
    const site = await serve(routes, { timeoutMs: 2000 });
    expect((await site.visit()).page).toMatchObject(expected);
  });

  test('that leaves for an error page after a passing fault is no redirect', async () => {
    const site = await serve({
      '/': shell(`fetch('/data').then(() => location.assign('/error'))`),
      '/data': { status: 503 },
    });
    expect((await site.visit()).page).toMatchObject({ kind: 'failure', retryable: true });
  });

  test('is given up after a second try when its script never ends', async () => {
    const site = await serve({ '/': shell('for (;;);'), '/fine': shell(`link('/next')`) }, { timeoutMs: 2000 });
    expect((await site.visit()).page).toMatchObject({ kind: 'failure', message: expect.stringContaining('busy') });
    expect(await site.linksOf('/fine')).toEqual(['/next']);
  });

  test("keeps the server's headers, drops its validators, and records what was served", async () => {
    const headers = { etag: '"1"', 'last-modified': 'Mon, 01 Jan 2024 00:00:00 GMT', 'x-robots-tag': 'noindex' };
    const code = `link('/next'); document.head.innerHTML += '<link rel="canonical" href="/other">'`;
    const site = await serve({ '/': { headers, body: shell(code) } });
    const { page } = await site.visit();
    expect(page).toMatchObject({
      validators: undefined,
      headerDate: undefined,
      shell: undefined,
      fingerprintMethod: 'rendered',
      directives: [{ rule: 'noindex' }],
      canonical: { url: `${site.origin}/other` },
      rendered: { servedTextBytes: 0, scriptLinks: 2, firstScriptLink: `${site.origin}/next`, servedNoindex: true },
    });
  });

  test('is read in its own encoding', async () => {
    const body = Buffer.from(shell(`link('/café')`, '<meta charset="iso-8859-1">'), 'latin1');
    const site = await serve({ '/': { headers: { 'content-type': 'text/html' }, body } });
    expect(await site.linksOf()).toEqual(['/caf%C3%A9']);
  });
});
