// Twenty sites on loopback, crawled for some nights, of which five end up in need of attention.
import { join } from 'node:path';
import { DAY_MS } from '../../src/model/limits.ts';
import { setDate } from '../support/nights.js';
import { anchors, html, numbered, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const NAMES =
  'bakery books clinic cycles docs florist forum garden hotel jobs library museum news recipes school shop studio theatre travel wiki';

const HOSTILE_TAG = '<meta name="robots" content="noindex, <img src=x onerror=alert(1)>">';

/** What each site has become by `night`, which counts up to 0. */
const INCIDENTS = {
  shop({ routes }, night) {
    if (night === 0) routes['/robots.txt'] = plain('User-agent: Googlebot\nDisallow: /');
  },
  hotel({ routes }, night) {
    if (night === 0) routes['/'] = { status: 503 };
  },
  forum({ routes, paths }, night) {
    if (night >= -1)
      for (const path of paths.splice(0, Math.floor(paths.length * 0.19))) routes[path] = { status: 404 };
  },
  recipes({ routes, paths }, night) {
    if (night === 0) for (const path of paths.slice(0, 3)) routes[path] = html('', HOSTILE_TAG);
    if (night === -1) routes['/caf%C3%A9'] = { status: 410 };
  },
};

/** Gives a workspace whose sitetrawl.json names the sites. The last night is a few minutes ago. */
export async function crawlTwentySites(nights) {
  const space = createWorkspace();
  const lastNightMs = Date.now() - 300_000;
  const sites = [];
  for (const [index, name] of NAMES.split(' ').entries()) {
    const paths = numbered(name in INCIDENTS ? 20 : 2 + (index % 5), '/articles/');
    const routes = { '*': {}, '/': () => html(anchors(...paths, '/caf%C3%A9')) };
    const { origin } = await serveSite(routes);
    const options = { publicUrl: `https://${name}.example`, out: join(space.folder, name), auth: 'crawler:sesame' };
    for (let night = 1 - nights; night <= 0; night++) {
      if (name === 'museum' && night === 0) break;
      if (index % 5 === 0) paths.push(`/news/day${night}`);
      INCIDENTS[name]?.({ routes, paths }, night);
      setDate(lastNightMs + night * DAY_MS - (name === 'museum' ? 2 * DAY_MS : 0));
      await space.crawl(origin, options).catch((error) => {
        if (name !== 'hotel') throw error;
      });
    }
    space.write(`audits/${name}/audit.html`, `<title>Audit of ${name}</title>`);
    sites.push({ url: origin, ...options, audit: `audits/${name}` });
  }
  const defaults = {
    state: 'state',
    schedule: '0 3 * * *',
    webhook: 'http://127.0.0.1:1/sesame',
    header: `X-Key: \${UNSET}`,
  };
  space.write('sitetrawl.json', JSON.stringify({ overview: 'overview', defaults, sites }));
  return space;
}
