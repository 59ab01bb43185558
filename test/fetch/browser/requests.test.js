import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../../support/browser.js';
import { moved, plain, serveSite } from '../../support/site.js';
import { script, shell, useBrowser } from './visiting.js';

const linkFrom = (request) => `fetch(${request}).then((reply) => reply.text()).then(link, () => link('/refused'))`;

describe.skipIf(!CHROMIUM)("a rendered page's requests", () => {
  const serve = useBrowser();

  test('are made for scripts and data only, and the page is asked for once', async () => {
    const other = await serveSite({});
    const markup = `<img src="/a.png"><video src="/a.mp4" autoplay></video><iframe src="/frame"></iframe>
      <link rel="stylesheet" href="/a.css"><link rel="prefetch" href="/later.js"><iframe src="${other.origin}/"></iframe>
      <style>@font-face { font-family: a; src: url(/a.woff2) } body { font-family: a }</style>
      <a id="up" target="_blank" href="/tab"></a><script src="/a.js"></script>`;
    const code = `new WebSocket('ws://' + location.host + '/socket'); new EventSource('/events'); open('/popup');
      up.click(); navigator.sendBeacon('/beacon'); navigator.serviceWorker.register('/sw.js'); alert('Hello'); show('')`;
    const site = await serve({ '/': shell(code, markup), '/a.js': script('') });
    expect((await site.visit()).page.kind).toBe('document');
    expect(site.paths()).toEqual(['/', '/a.js']);
    expect(other.requests).toEqual([]);
  });

  test('carry their method, headers and body', async () => {
    const site = await serve({
      '/': shell(linkFrom(`'/api', { method: 'POST', body: 'é', headers: { 'x-key': 'k' } }`)),
      '/api': async (request) => plain(`/${request.method}-${request.headers['x-key']}-${await text(request)}`),
    });
    expect(await site.linksOf()).toEqual(['/POST-k-%C3%A9']);
  });

  test('take credentials to the site only, through redirects too', async () => {
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'x-key' };
    const api = await serveSite({ '/data': { headers: cors, body: '/found' } });
    const site = await serve(
      { '/': shell(linkFrom(`'/data', { headers: { 'x-key': 'k' } }`)), '/data': moved(`${api.origin}/data`, 307) },
      { siteHeaders: { authorization: 'Basic secret', cookie: 'login=secret' } },
    );
    expect(await site.linksOf()).toEqual(['/found']);
    expect(site.requests[1].headers).toMatchObject({ authorization: 'Basic secret', cookie: 'login=secret' });
    expect(api.requests.at(-1).headers['x-key']).toBe('k');
    expect(JSON.stringify(api.requests)).not.toContain('secret');
  });

  test('obey robots.txt at every hop', async () => {
    const routes = { '/': shell(linkFrom(`'/data'`)), '/data': moved('/private/data') };
    const site = await serve(routes, { robots: 'User-agent: *\nDisallow: /private/' });
    expect(await site.linksOf()).toEqual(['/refused']);
    expect(site.paths()).toEqual(['/', '/data']);
  });

  test("go one at a time, each in its turn, and the wait is not the page's", async () => {
    let [turns, open, mostOpen] = [0, 0, 0];
    const part = async () => {
      mostOpen = Math.max(mostOpen, ++open);
      await sleep(20);
      open--;
      return plain('');
    };
    const site = await serve(
      { '/': shell(`Promise.all([1, 2, 3].map((n) => fetch('/' + n))).then(() => link('/done'))`), '*': part },
      { timeoutMs: 3000, waitForPermit: () => sleep(1200).then(() => turns++) },
    );
    expect(await site.linksOf()).toEqual(['/done']);
    expect({ turns, mostOpen }).toEqual({ turns: 3, mostOpen: 1 });
  });

  test('share scripts between pages, but no cookie or storage', async () => {
    const site = await serve({
      '*': shell(
        `link('/seen-' + document.cookie + localStorage.length); document.cookie = 'a=1'; localStorage.a = 1`,
        '<script src="/app.js"></script>',
      ),
      '/app.js': script(''),
    });
    expect([await site.linksOf('/a'), await site.linksOf('/b')]).toEqual([['/seen-0'], ['/seen-0']]);
    expect(site.asked('/app.js')).toBe(1);
  });

  test("carry the page's own cookies", async () => {
    const site = await serve({
      '/': { headers: { 'set-cookie': 'token=t' }, body: shell(linkFrom(`'/api'`)) },
      '/api': ({ headers }) => plain(`/${headers.cookie}`),
    });
    expect(await site.linksOf()).toEqual(['/token=t']);
  });

  test("include a worker's", async () => {
    const site = await serve({
      '/': shell(`new Worker('/worker.js').onmessage = ({ data }) => link(data)`),
      '/worker.js': script(`fetch('/data').then((reply) => reply.text()).then((path) => postMessage(path))`),
      '/data': plain('/found'),
    });
    expect(await site.linksOf()).toEqual(['/found']);
  });
});
