// A site of 31 pages that is crawled night after night, and a webhook that notes its calls.
import { text } from 'node:stream/consumers';
import { DAY_MS } from '../../src/model/limits.ts';
import { linkedSite, setDate } from '../support/nights.js';
import { anchors, numbered, serveSite } from '../support/site.js';

export const PAGES = numbered(30, '/p');
export const NOINDEX = '<meta name="robots" content="noindex">';

export async function watchedSite(routes) {
  const { site, space, crawl } = await linkedSite(PAGES, routes);
  let nowMs = Date.now();

  /** Gives the result of the next night's run, with the `code` of its error if it has one. */
  function night(options) {
    nowMs += DAY_MS;
    setDate(nowMs);
    return crawl(options).catch((error) => {
      if (error.message.startsWith('Unexpected')) throw error;
      return { ...error.result, code: error.code };
    });
  }

  return {
    site,
    space,
    night,
    /** Gives the kinds of alert that the next night raises and ends. */
    async news(options) {
      const { alerts, endedAlerts = [] } = await night(options);
      return [...alerts.map(({ kind }) => kind), ...endedAlerts.map(({ kind }) => `end ${kind}`)];
    },
    skipDays: (days) => (nowMs += days * DAY_MS),
    /** Deletes pages, and the home page's links to them. */
    remove(paths) {
      for (const path of paths) {
        site.routes[path] = { status: 404 };
        site.routes['/'] = site.routes['/'].replace(anchors(path), '');
      }
    },
    addToHeads(paths, tag) {
      for (const path of paths) site.routes[path] = site.routes[path].replace('</head>', `${tag}</head>`);
    },
  };
}

/** `statusFor` gives the answer to a body. */
export async function serveHook(statusFor = () => 200) {
  const calls = [];
  async function record(request) {
    const body = JSON.parse(await text(request));
    calls.push({ path: request.url, ...body });
    return { status: statusFor(body) };
  }
  return { calls, ...(await serveSite({ '*': record })) };
}
