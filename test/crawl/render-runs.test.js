import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shell } from '../fetch/browser/visiting.js';
import { CHROMIUM } from '../support/browser.js';
import { anchors, html, pagesAt, plain, serveSite } from '../support/site.js';
import { VUE_PATHS, vueApp } from '../support/vue-app.js';
import { createWorkspace, until } from '../support/workspace.js';

describe('with no browser', () => {
  const browser = '/no/such/browser';
  const advice = { code: 'usage', message: expect.stringContaining('apt install chromium') };

  test('always fails before the first request', async () => {
    const site = await serveSite(pagesAt('/'));
    await expect(createWorkspace().crawl(site, { render: 'always', browser })).rejects.toMatchObject(advice);
    expect(site.requests).toEqual([]);
  });

  test('auto works until it meets a shell', async () => {
    const site = await serveSite({ '/': html(anchors('/a')), ...pagesAt('/a') });
    const space = createWorkspace();
    await space.crawl(site, { render: 'auto', browser });
    expect(space.paths()).toEqual(['/', '/a']);
    site.routes['/a'] = shell('');
    await expect(space.crawl(site, { render: 'auto', browser })).rejects.toMatchObject(advice);
  });

  test('a program that is no browser is named', async () => {
    const run = createWorkspace().crawl(await serveSite(pagesAt('/')), { render: 'always', browser: process.execPath });
    await expect(run).rejects.toThrow(`${process.execPath} did not start`);
  });
});

test.skipIf(!CHROMIUM)('a Vue app gives its whole route list', async () => {
  const [site, space] = [await serveSite(vueApp()), createWorkspace()];
  await space.crawl(site, { render: 'auto' });
  expect(space.paths()).toEqual(VUE_PATHS);
  expect(site.asked('/assets/vue.js')).toBe(1);
});

test.skipIf(!CHROMIUM)('a page that draws an error for a failed request keeps its date and its links', async () => {
  const app = shell(`fetch('/api' + location.pathname)
    .then((reply) => (reply.ok ? reply.text() : '<h1>Something went wrong</h1><p>Please try again later.</p>'))
    .then((text) => (document.body.innerHTML = text));`);
  const api = {
    '/api/': plain(`<h1>Home</h1>${anchors('/shop')}`),
    '/api/shop': plain(`<h1>Shop</h1>${anchors('/hat')}`),
  };
  const site = await serveSite({ '/': app, '/shop': app, ...api, ...pagesAt('/hat') });
  const space = createWorkspace();
  await space.crawl(site, { render: 'auto' });
  site.routes['/api/shop'] = { status: 403 };
  expect(await space.crawl(site, { render: 'auto' })).toMatchObject({ listed: 3, changed: 0, complete: false });
});

/** The browser's processes, known by their profile in the workspace's folder. */
function processesOf({ folder }, mark = '') {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return command.includes(`--user-data-dir=${folder}/`) && command.includes(mark) ? Number(pid) : [];
    } catch {
      return [];
    }
  });
}

describe.skipIf(!CHROMIUM || !existsSync('/proc/self'))("the browser's processes", () => {
  /** Starts a crawl, and returns while its page waits for data that only a second request gets. */
  async function startCrawl() {
    const site = await serveSite({
      '/': shell(`fetch('/data').then((reply) => reply.text()).then(link)`),
      '/data': (_request, _response, times) => (times > 1 ? plain('/a') : undefined),
      ...pagesAt('/a'),
    });
    const space = createWorkspace();
    space.env.TMPDIR = space.folder;
    const child = space.start('crawl', site.origin, '--render', 'auto', '--retries', '0', '--out', space.out);
    await until(() => site.asked('/data') === 1);
    expect(processesOf(space)).not.toEqual([]);
    return { space, child };
  }

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGKILL', 'SIGKILL'],
  ])('end with the run on %s, and leave no profile', async (signal, code) => {
    const { space, child } = await startCrawl();
    child.kill(signal);
    expect((await child.done).code).toBe(code);
    await until(() => processesOf(space).length === 0);
    await expect
      .poll(() => readdirSync(space.folder).filter((name) => /browser|playwright|chromium/i.test(name)), {
        timeout: 20_000,
      })
      .toEqual([]);
  });

  test.each([
    ['tab', '--type=renderer'],
    ['browser', '--remote-debugging-pipe'],
  ])('are replaced when the %s dies', async (_, mark) => {
    const { space, child } = await startCrawl();
    const [first, ...others] = processesOf(space, mark);
    for (const pid of mark.includes('renderer') ? [first, ...others] : [first]) process.kill(pid, 'SIGKILL');
    expect(await child.done).toMatchObject({ code: 0 });
    expect(space.paths()).toEqual(['/', '/a']);
    await until(() => processesOf(space).length === 0);
  });
});
