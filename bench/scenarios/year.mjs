// A seeded year of nights on 1,000 pages, of which 1% change each night, with incidents planted on known days.
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { mock } from 'node:test';
import { crawl } from '../../dist/index.js';
import { target } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';
import { seededRandom } from '../lib/random.mjs';

const PAGES = 1000;
const NIGHTS = 365;
/** The guard would hold back the night on which the last incident is cleaned up, so that run has --force. */
const LAST_NIGHT = 369;
const EDITS_A_NIGHT = 8;
const DAY_MS = 24 * 3600 * 1000;
const START_MS = Date.parse('2025-01-01T03:00:00Z');
const NOINDEX = '<meta name="robots" content="noindex">';

/** Each holds from its first night to its last. `alert` is the kind that it must raise, once, and later end. */
const INCIDENTS = [
  { from: 30, to: 33, alert: 'shut-out', apply: () => ({ robots: 'User-agent: Googlebot\nDisallow: /\n' }) },
  { from: 60, to: 62, alert: 'noindex', apply: () => ({ headOf: () => NOINDEX }) },
  { from: 90, to: 91, apply: () => ({ isDown: true }) },
  { from: 120, to: 121, alert: 'blocked', apply: () => ({ robots: 'User-agent: *\nDisallow: /\n' }) },
  {
    from: 150,
    to: 156,
    alert: 'non-canonical',
    apply: () => ({ headOf: (id) => (id % 40 === 1 ? '<link rel="canonical" href="/">' : '') }),
  },
  { from: 200, to: 206, alert: 'shrink', apply: (night) => ({ isGone: (id) => id % 100 < (night + 1) * 5 }) },
  { from: 300, to: 310, alert: 'shut-out', apply: () => ({ robots: 'User-agent: Bingbot\nDisallow: /page/7\n' }) },
  // It comes after the year, since a site that has tripled is no longer one of 1,000 pages.
  { from: 367, to: 368, alert: 'growth', apply: () => ({ spam: 2500 }) },
];

const ORDINARY = { robots: 'User-agent: *\nDisallow: /admin/\n', headOf: () => '', isGone: () => false, spam: 0 };

/** A site whose pages have ETags, so that most of a night's answers are 304s. */
function createSite() {
  const random = seededRandom();
  const editions = new Map(Array.from({ length: PAGES - 1 }, (_, id) => [id, 0]));
  const pick = () => [...editions.keys()][Math.floor(random() * editions.size)];
  let nextId = PAGES;
  let tonight = ORDINARY;
  let nightNumber = 0;

  function pageAt(path) {
    if (path === '/') {
      const spam = Array.from({ length: tonight.spam }, (_, id) => `/offers/${id}`);
      const ids = [...editions.keys()].filter((id) => !tonight.isGone(id));
      const paths = [...ids.map((id) => `/page/${id}`), ...spam];
      const body = paths.map((each) => `<a href="${each}">${each}</a>`).join('');
      return { tag: nightNumber, head: tonight.headOf(0), body };
    }
    const id = Number(path.split('/')[2]);
    if (path.startsWith('/offers/')) return id < tonight.spam && { tag: 0, head: '', body: `Offer ${id}` };
    if (!editions.has(id) || tonight.isGone(id)) return undefined;
    const head = tonight.headOf(id);
    const paragraphs = Array.from({ length: 8 }, (_, n) => `<p>Paragraph ${n} of the article on subject ${id}.</p>`);
    const edition = `<p>This is what edition ${editions.get(id)} has to say about subject ${id}.</p>`;
    return { tag: `${editions.get(id)}-${head.length}`, head, body: paragraphs.join('') + edition };
  }

  const server = createServer(({ url, headers }, response) => {
    if (tonight.isDown) return response.writeHead(503).end();
    if (url === '/robots.txt') return response.end(tonight.robots);
    const page = pageAt(url);
    if (!page) return response.writeHead(404).end();
    const etag = `"${page.tag}"`;
    if (headers['if-none-match'] === etag) return response.writeHead(304, { etag }).end();
    response.writeHead(200, { etag, 'content-type': 'text/html' });
    response.end(`<html><head><title>${url}</title>${page.head}</head><body><main>${page.body}</main></body></html>`);
  });

  function advanceTo(night) {
    for (let edit = 0; edit < EDITS_A_NIGHT; edit++) editions.set(pick(), night);
    editions.delete(pick());
    editions.set(nextId++, night);
    const incident = INCIDENTS.find(({ from, to }) => night >= from && night <= to);
    tonight = { ...ORDINARY, ...incident?.apply(night - incident.from) };
    nightNumber = night;
  }
  return { server, advanceTo };
}

function bytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return sizes.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

export default async function year() {
  const { server, advanceTo } = createSite();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const folder = scratch();
  const options = { out: join(folder, 'out'), state: join(folder, 'state'), retries: 0, env: {} };
  const sizes = [];
  const raised = [];
  const ended = [];
  console.log('| Night | State, KiB | Alert |\n|---|---|---|');
  mock.timers.enable({ apis: ['Date'], now: START_MS });
  try {
    for (let night = 0; night <= LAST_NIGHT; night++) {
      mock.timers.setTime(START_MS + night * DAY_MS);
      if (night > 0) advanceTo(night);
      const result = await crawl(origin, { ...options, force: night === LAST_NIGHT }).catch((error) => {
        if (!error.result) throw error;
        return error.result;
      });
      for (const { kind } of result.alerts) raised.push({ night, kind });
      for (const { kind } of result.endedAlerts ?? []) ended.push({ night, kind });
      sizes.push(bytesIn(options.state));
      const messages = result.alerts.map(({ message }) => message).join(' ');
      if (messages || night % 73 === 0) console.log(`| ${night} | ${sizes[night] / 1024} | ${messages} |`);
    }
  } finally {
    mock.timers.reset();
    server.close();
  }

  const planted = INCIDENTS.filter(({ alert }) => alert);
  const told = planted.filter(
    ({ from, to, alert }) =>
      raised.some(({ night, kind }) => kind === alert && night >= from && night <= to) &&
      ended.some(({ night, kind }) => kind === alert && night === to + 1),
  );
  target('Planted incidents that raised an alert and ended it', told.length, 'at least', planted.length);
  target('Other alerts', raised.length - told.length, 'at most', 0);
  target('The state after a year, in times its first size', sizes[NIGHTS] / sizes[0], 'at most', 2);
}
