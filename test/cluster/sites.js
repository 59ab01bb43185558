import { anchors, html, numbered, serveSite } from '../support/site.js';

/** A home page that links to `count` pages. While `site.isHolding` is set, those from `holdFrom` on get no answer. */
export async function serveHub(count, { holdFrom = count, routes } = {}) {
  const paths = numbered(count, '/p');
  const site = await serveSite({
    '/': html(anchors(...paths)),
    '*': ({ url }) => {
      if (!site.isHolding || paths.indexOf(url) < holdFrom) return html(`About ${url}`);
      site.held++;
    },
    ...routes,
  });
  return Object.assign(site, { isHolding: true, held: 0 });
}

/** Starts the command on `site`, through the queue and with no retries. */
export const startCrawl = (space, site, redis, ...args) =>
  space.start(site.origin, '--queue', redis.url, '--out', space.out, '--state', space.state, '--retries', '0', ...args);

export const jobsIn = (client) => client.keys('sitetrawl:visits:*-*-*');
