// Single visits in a real browser, which the tests of one file share.
import { afterAll, onTestFinished } from 'vitest';
import { createVisitor } from '../../../src/crawl/visit.ts';
import { Browser } from '../../../src/fetch/browser/browser.ts';
import { HttpClient } from '../../../src/fetch/http-client.ts';
import { html, serveSite } from '../../support/site.js';

/** A shell that runs `code`, in which `show(html)` fills the page and `link(path)` fills it with a link. */
export const shell = (code, more = '') =>
  html(`<div id="app"></div>${more}<script>
    const show = (markup) => { app.innerHTML = '<h1>A page that is all there</h1>' + markup; };
    const link = (path) => show('<a href="' + path + '">next</a>');
    ${code}</script>`);

export const script = (body, headers) => ({ headers: { 'content-type': 'text/javascript', ...headers }, body });

/** Gives a function that serves `routes`, and gives the site with `visit(path)` and `linksOf(path)`. */
export function useBrowser() {
  const browser = new Browser({ env: process.env });
  afterAll(() => browser.close());
  return async (routes, { robots, siteHeaders = {}, timeoutMs = 30_000, waitForPermit = async () => {} } = {}) => {
    const site = await serveSite(routes);
    const client = new HttpClient(site.origin, { timeoutMs, siteHeaders });
    onTestFinished(() => client.close());
    const setup = { parseOptions: { site: { origin: site.origin }, render: 'always' }, robots: robots && btoa(robots) };
    const visitor = await createVisitor(setup, { client, browser, timeoutMs, waitForPermit });
    site.visit = (path = '/') => visitor({ url: site.origin + path });
    site.linksOf = async (path) => (await site.visit(path)).links?.map((url) => url.slice(site.origin.length));
    site.paths = () => site.requests.map(({ path }) => path);
    return site;
  };
}
