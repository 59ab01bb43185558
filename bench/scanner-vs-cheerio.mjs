// Compares the scanner's links with cheerio's on real pages. Run `npm run build` first.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { decodeAndScan } from '../dist/page/html/encoding.js';
import { withoutFragment } from '../dist/page/html/hrefs.js';

const htmlFilesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => file.endsWith('.html') && statSync(file, { throwIfNoEntry: false })?.isFile());

function linksByCheerio(utf8) {
  const $ = load(utf8.toString(), { scriptingEnabled: false });
  $('template').remove();
  return new Set([...$('a[href], area[href]')].map(({ attribs }) => withoutFragment(attribs.href)));
}

const onlyIn = (links, others) => [...links].filter((link) => !others.has(link));

/** Prints each page that differs and a summary. Gives the number of such pages. */
function compare(folder) {
  const files = htmlFilesIn(folder);
  const total = { bytes: 0, links: 0, differing: 0, scannerMs: 0, cheerioMs: 0 };
  for (const file of files) {
    const body = readFileSync(file);
    const startMs = performance.now();
    const { scan, utf8 } = decodeAndScan(body, 'text/html');
    const scannedMs = performance.now();
    const expected = linksByCheerio(utf8);
    total.cheerioMs += performance.now() - scannedMs;
    total.scannerMs += scannedMs - startMs;
    total.bytes += body.length;
    total.links += expected.size;

    const found = new Set([...scan.links, ...scan.nofollowLinks]);
    const [missed, extra] = [onlyIn(expected, found), onlyIn(found, expected)];
    if (missed.length + extra.length === 0) continue;
    total.differing++;
    console.log(`${file}: missed ${JSON.stringify(missed)}, extra ${JSON.stringify(extra)}`);
  }
  const speed = (ms) => `${(total.bytes / 1000 / ms || 0).toFixed(1)} MB/s`;
  console.log(
    `${folder}: ${files.length} pages, ${total.links} links, ${total.differing} pages differ;`,
    `scanner ${speed(total.scannerMs)}, cheerio ${speed(total.cheerioMs)}`,
  );
  return total.differing;
}

const folders = process.argv.slice(2);
if (folders.length === 0 || !folders.every((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())) {
  console.error('Name folders of HTML files: node bench/scanner-vs-cheerio.mjs FOLDER...');
  process.exitCode = 2;
} else if (folders.map(compare).some((differing) => differing > 0)) {
  process.exitCode = 1;
}
