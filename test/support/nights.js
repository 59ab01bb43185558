// For tests that crawl one site night after night.
import { createHash } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import { anchors, html, pagesAt, serveSite } from './site.js';
import { createWorkspace } from './workspace.js';

/** A site whose home page links to `paths`, and a workspace to crawl it from. */
export async function linkedSite(paths, routes = {}) {
  const site = await serveSite({ '/': html(anchors(...paths)), ...pagesAt(...paths), ...routes });
  const space = createWorkspace();
  const lastmodOf = (path) => space.entries().find(({ loc }) => loc === site.origin + path).lastmod;
  return { site, space, lastmodOf, crawl: (options) => space.crawl(site, options) };
}

/** A page that answers 304 for as long as its body stays. */
export const tagged = (body, headers) => ({
  body,
  headers: { etag: `"${createHash('sha1').update(body).digest('hex')}"`, ...headers },
});

/** Stops the calendar at `time`, and leaves timers alone. */
export function setDate(time) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
  onTestFinished(() => vi.useRealTimers());
}
