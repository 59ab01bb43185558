// A scripted website on loopback.
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const anchors = (...hrefs) => hrefs.map((href) => `<a href="${href}">${href}</a>`).join('\n');

export const html = (body, head = '', title = 'Title') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;

export const moved = (location, status = 301) => ({ status, headers: { location }, body: '' });

export const plain = (body) => ({ headers: { 'content-type': 'text/plain' }, body });

export const numbered = (count, prefix) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/** Routes for pages that link nowhere and differ from each other. */
export const pagesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, html(`About ${path}`)]));

/** Listens on a free port until the test ends, and gives the port. */
export async function listen(server) {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections?.();
    server.close();
  });
  return server.address().port;
}

/** The site's clock is the test's, which `setDate` may have stopped. */
const usualHeaders = () => ({ 'content-type': 'text/html; charset=utf-8', date: new Date().toUTCString() });

function isUnchanged(request, headers) {
  const { 'if-none-match': tags, 'if-modified-since': since } = request.headers;
  return tags ? tags.split(', ').includes(headers.etag) : since !== undefined && since === headers['last-modified'];
}

/**
 * Serves `routes`, which map a path or '*' to HTML, to `{ status, headers, body }`, or to a function of
 * (request, response, timesAsked) that gives either, or nothing when it answers by itself. `$origin` in a
 * text body or a header stands for the site's own. Routes may be changed while it runs.
 */
export async function serveSite(routes, create = createServer, scheme = 'http') {
  const site = { routes, requests: [], asked: (path) => site.requests.filter((each) => each.path === path).length };
  const timesAsked = new Map();
  const fill = (value) => (typeof value === 'string' ? value.replaceAll('$origin', site.origin) : value);
  const server = create(async (request, response) => {
    const path = request.url;
    const seen = { path, method: request.method, headers: request.headers, atMs: performance.now() };
    site.requests.push(seen);
    timesAsked.set(path, (timesAsked.get(path) ?? 0) + 1);
    response.on('error', () => {});
    const fallback = path === '/robots.txt' ? undefined : site.routes['*'];
    const route = site.routes[path] ?? fallback ?? { status: 404, body: html('Nothing here') };
    const given = typeof route === 'function' ? await route(request, response, timesAsked.get(path)) : route;
    if (given === undefined) return;
    const {
      status,
      headers,
      body = html(`About ${encodeURI(path)}`),
    } = typeof given === 'string' ? { body: given } : given;
    seen.status = status ?? (isUnchanged(request, headers ?? {}) ? 304 : 200);
    for (const [name, value] of Object.entries({ ...usualHeaders(), ...headers })) {
      if (value !== undefined) response.setHeader(name, fill(value));
    }
    response.statusCode = seen.status;
    response.end(seen.status === 304 ? undefined : fill(body));
  });
  site.origin = `${scheme}://127.0.0.1:${await listen(server)}`;
  return site;
}
