// Has a released build write the state and sitemaps that test/store/upgrade.test.js upgrades.
// Usage: node scripts/release-fixtures.mjs RELEASE FORMAT [FOLDER]
// RELEASE is a built checkout, and FORMAT the number of the state format that it writes.
// The runs take place in FOLDER, which must not exist, and whose path the state records.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import {
  ARTICLES,
  HUB_ROUTES,
  HUB_RUNS,
  NIGHTS,
  ORIGIN,
  page,
  routesOn,
  serveFixtureSite,
  withNoindexOn,
} from '../test/store/fixtures/site.js';

/** Longer than the time between a crawl's commits. */
const COMMIT_WAIT_MS = 1000;

const [release, format, folder = '/srv/site'] = process.argv.slice(2);
if (!format) {
  console.error('Usage: node scripts/release-fixtures.mjs RELEASE FORMAT [FOLDER]');
  process.exit(2);
}
const FIXTURES = fileURLToPath(new URL(`../test/store/fixtures/format-${format}`, import.meta.url));
const { audit, crawl } = await import(pathToFileURL(resolve(release, 'dist/index.js')));
const site = await serveFixtureSite({});
const options = {
  out: join(folder, 'out'),
  state: join(folder, 'state'),
  proxy: site.proxy,
  env: site.env,
  retries: 0,
};

function startNight(night) {
  mock.timers.reset();
  mock.timers.enable({ apis: ['Date'], now: new Date(NIGHTS[night - 1]) });
  site.routes = routesOn(night);
}

/** Keeps the folder as it is now, except for the lock and SQLite's shared memory, which hold no state. */
function save(name) {
  rmSync(join(FIXTURES, name), { recursive: true, force: true });
  for (const file of readdirSync(folder, { recursive: true })) {
    if (/(lock(-journal)?|-shm)$/.test(file) || !statSync(join(folder, file)).isFile()) continue;
    const target = join(FIXTURES, name, `${file}.gz`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, gzipSync(readFileSync(join(folder, file)), { level: 9 }));
  }
}

async function crawlThreeNights(more) {
  for (const night of [1, 2, 3]) {
    startNight(night);
    await crawl(ORIGIN, { ...options, ...more });
  }
}

/** Stops a fourth night halfway through the articles, after it has seen that the first of them was edited. */
async function interruptFourthNight() {
  const stop = new AbortController();
  startNight(4);
  site.routes[ARTICLES[0]] = page('a rewritten article');
  site.routes[ARTICLES[5]] = async () => {
    await sleep(COMMIT_WAIT_MS);
    // The files of a run in progress are what a killed one leaves behind.
    save('killed');
    stop.abort();
  };
  await crawl(ORIGIN, { ...options, concurrency: 1, signal: stop.signal }).catch((error) => {
    if (error.code !== 'interrupted') throw error;
  });
}

async function inFreshFolder(work) {
  mkdirSync(folder);
  try {
    await work();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await inFreshFolder(async () => {
  await crawlThreeNights();
  save('finished');
  await interruptFourthNight();
  save('interrupted');
});
await inFreshFolder(async () => {
  startNight(3);
  await audit(ORIGIN, options);
  rmSync(options.out, { recursive: true });
  save('audited');
});
await inFreshFolder(async () => {
  await crawlThreeNights({ submit: ['indexnow'] });
  save('published');
});
if (format !== '1') {
  await inFreshFolder(async () => {
    await crawlThreeNights();
    startNight(4);
    site.routes = withNoindexOn(ARTICLES.slice(0, 3));
    await crawl(ORIGIN, options);
    save('alerted');
  });
}
for (const [name, run] of Object.entries(HUB_RUNS)) {
  await inFreshFolder(async () => {
    startNight(3);
    site.routes = { ...HUB_ROUTES, ...run.routes };
    await (run.isAudit ? audit : crawl)(ORIGIN, { ...options, ...run.options });
    rmSync(options.out, { recursive: true });
    save(name);
  });
}
site.close();
