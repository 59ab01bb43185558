// The other crawlers. They are installed on request into a folder of their own, and are no dependencies of sitetrawl.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf } from '../lib/processes.mjs';

const FOLDER = pathOf('../node_modules/.cache/bench-peers');
const PACKAGES = [
  '@spider-rs/spider-rs@0.0.157',
  '@spider-rs/spider-rs-linux-x64-gnu@0.0.157',
  '@crawlee/cheerio@3',
  'sitemap-generator@8',
];
const TIME_LIMIT_SECONDS = 45;

export function installPeers() {
  if (existsSync(join(FOLDER, 'package-lock.json'))) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'package.json'), '{ "private": true }');
  execFileSync('npm', ['install', '--ignore-scripts', '--loglevel', 'error', ...PACKAGES], {
    cwd: FOLDER,
    stdio: 'inherit',
  });
}

/** A contender from crawl.cjs. */
export const peer = (name, url) => ({
  name,
  command: [
    'timeout',
    String(TIME_LIMIT_SECONDS),
    'env',
    `NODE_PATH=${FOLDER}/node_modules`,
    process.execPath,
    pathOf('peers/crawl.cjs'),
    name,
    url,
  ],
  count: ({ status, stdout }) => (status === 0 ? Number(stdout.trim().split('\n').at(-1)) : 'unfinished'),
});

/** wget2 saves every file, so it gets a folder in memory. */
export const wget2 = (url) => ({
  name: 'wget2',
  parent: '/dev/shm',
  command: ['wget2', '-q', '-r', '-l', '0', '-np', '--max-threads=16', url],
  count: (_, folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html')).length,
});
