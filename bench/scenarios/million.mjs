import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { serveGenerated } from '../lib/sites.mjs';
import { withStateSize } from '../lib/state-size.mjs';

async function crawlOf(pages) {
  return sitetrawl(`crawl of ${pages}`, [await serveGenerated({ pages }), '--concurrency', '16']);
}

export default async function million({ runs }) {
  const first = await crawlOf(100_000);
  const second = { ...first, name: `second ${first.name}`, before: first.command };
  const contenders = [first, second, await crawlOf(1_000_000)].map(withStateSize);
  const results = await compare(contenders, runs);
  const [small, , large] = results;
  target('Pages listed', large.count, 'at least', 1_000_000);
  target('Peak MB', large.megabytes, 'at most', 300);
  target('Times the time of 100,000 pages', large.wall / small.wall, 'at most', 12);
  for (const [index, { name, stateBytes }] of contenders.entries())
    target(`Bytes of state a page, ${name}`, stateBytes / results[index].count, 'at most', 500);
}
