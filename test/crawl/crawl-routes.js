import { anchors, html, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

export const linking = (...hrefs) => html(anchors(...hrefs));

/** Serves and crawls `routes`. Gives the result, with the listed `paths` and a count for each of the `reasons`. */
export async function crawlRoutes(routes, options) {
  const [site, work] = [await serveSite(routes), createWorkspace()];
  const result = await work.crawl(site, options);
  const reasons = Object.fromEntries(result.leftOut.map(({ reason, count }) => [reason, count]));
  return { ...result, site, work, reasons, paths: work.paths() };
}
