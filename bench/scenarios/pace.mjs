import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sitetrawl, target, timed } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';
import { serveFolder } from '../lib/sites.mjs';

const PAGES = 201;
const RATES = [2, 5, 10];
const STATUSES = [503, 429];

function writeSite() {
  const root = scratch();
  const names = Array.from({ length: PAGES - 1 }, (_, i) => `p${i}.html`);
  const write = (name, body) => writeFileSync(join(root, name), `<!doctype html><title>${name}</title>${body}`);
  for (const name of names) write(name, `<p>About ${name}`);
  write('index.html', names.map((name) => `<a href="${name}">${name}</a>`).join('\n'));
  return root;
}

/** Crawls with no state and the default options. The counts and times come from nginx's own log. */
async function crawlLimited(root, rate, status) {
  const folder = scratch();
  const log = join(folder, 'access.log');
  const limit = `limit_req_zone $server_port zone=all:1m rate=${rate}r/s; limit_req zone=all; limit_req_status ${status};`;
  const url = await serveFolder(root, `${limit} log_format bare '$msec $status'; access_log ${log} bare;`);
  const { command, count } = sitetrawl('sitetrawl', [url]);
  const result = await timed(command, folder);
  const answers = readFileSync(log, 'utf8').trim().split('\n');
  const refused = answers.filter((answer) => answer.endsWith(` ${status}`)).length;
  const seconds = Number.parseFloat(answers.at(-1)) - Number.parseFloat(answers[0]);
  return {
    rate,
    status,
    listed: count(result),
    refusedPercent: (100 * refused) / answers.length,
    ratePercent: (100 * (answers.length - refused)) / seconds / rate,
  };
}

export default async function pace() {
  const root = writeSite();
  // The crawls mostly wait, so they run side by side, each against its own nginx.
  const rows = await Promise.all(RATES.flatMap((rate) => STATUSES.map((status) => crawlLimited(root, rate, status))));
  console.log('| Limit a second | Status | Listed | Refused % | % of the allowed rate |\n|---|---|---|---|---|');
  for (const { rate, status, listed, refusedPercent, ratePercent } of rows)
    console.log(`| ${rate} | ${status} | ${listed} | ${refusedPercent.toFixed(1)} | ${ratePercent.toFixed(0)} |`);
  const all = (key) => rows.map((row) => row[key]);
  target('Fewest pages listed', Math.min(...all('listed')), 'at least', PAGES);
  target('Most requests refused, in %', Math.max(...all('refusedPercent')), 'at most', 15);
  target('Lowest share of the allowed rate, in %', Math.min(...all('ratePercent')), 'at least', 70);
}
