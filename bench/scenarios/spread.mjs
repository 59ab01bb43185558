// 21 nights of `--spread 7` on 20,000 pages with no validators, of which 1% are edited and 20 added each night.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { crawl, readSitemap } from '../../dist/index.js';
import { target } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';
import { seededRandom } from '../lib/random.mjs';

const PAGES = 20_000;
const SECTIONS = 200;
const NIGHTS = 21;
const SPREAD = 7;
const DAY_MS = 86_400_000;

const link = (path) => `<li><a href="${path}">${path}</a></li>`;
const page = (title, body) => `<!doctype html><html><title>${title}</title><body><main>${body}</main></body></html>`;

/** `versions` has a number for each item. An item is in the section of its number, and links to its neighbours. */
function pageAt(path, versions) {
  if (path === '/') return page('Home', Array.from({ length: SECTIONS }, (_, i) => link(`/section-${i}`)).join(''));
  const [, kind, digits] = /^\/(section|item)-(\d+)$/.exec(path) ?? [];
  const number = Number(digits);
  if (kind === 'section') {
    const items = [];
    for (let item = number; item < versions.length; item += SECTIONS) items.push(link(`/item-${item}`));
    return page(path, items.join(''));
  }
  if (!(number < versions.length)) return undefined;
  const text = `Version ${versions[number]} of the text of item ${number}. `.repeat(6);
  return page(path, `<p>${text}</p><nav>${link('/')}${link(`/item-${(number + 1) % PAGES}`)}</nav>`);
}

export default async function spread() {
  const versions = new Array(PAGES).fill(0);
  const server = createServer(({ url }, response) => {
    const body = pageAt(url, versions);
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const folder = scratch();
  const random = seededRandom();
  const realNow = Date.now;
  /** The night of each edit that no run has seen yet. */
  const unseen = new Map();
  const shares = [];
  let fullCrawl;
  let slowest = 0;
  let newPagesMissed = 0;

  console.log('| Night | Requests | Share of a full crawl | Not due |\n|---|---|---|---|');
  try {
    for (let night = 0; night <= NIGHTS; night++) {
      Date.now = () => realNow() + (night - NIGHTS) * DAY_MS;
      for (let edits = 0; night > 0 && edits < PAGES / 100; edits++) {
        const item = Math.floor(random() * PAGES);
        versions[item]++;
        if (!unseen.has(item)) unseen.set(item, night);
      }
      if (night > 0) versions.push(...new Array(20).fill(0));

      const result = await crawl(origin, { out: join(folder, 'out'), state: join(folder, 'state'), spread: SPREAD });
      fullCrawl ??= result.requests;
      newPagesMissed += versions.length + SECTIONS + 1 - result.listed;
      for await (const { url, lastmod } of readSitemap(result.files.at(-1))) {
        const item = Number(/item-(\d+)/.exec(url)?.[1]);
        if (!unseen.has(item) || !(Date.now() - Date.parse(lastmod) < DAY_MS / 2)) continue;
        slowest = Math.max(slowest, night - unseen.get(item) + 1);
        unseen.delete(item);
      }
      for (const editedOn of unseen.values()) slowest = Math.max(slowest, night - editedOn + 2);
      shares.push((100 * result.requests) / fullCrawl);
      console.log(`| ${night} | ${result.requests} | ${shares.at(-1).toFixed(1)}% | ${result.notDue} |`);
    }
  } finally {
    Date.now = realNow;
    server.close();
  }
  target(
    "Costliest night after the first week, in percent of a full crawl's requests",
    Math.max(...shares.slice(SPREAD + 1)),
    'at most',
    22,
  );
  target('New pages not listed on their night', newPagesMissed, 'at most', 0);
  target('Runs until the slowest edit was seen', slowest, 'at most', SPREAD);
}
