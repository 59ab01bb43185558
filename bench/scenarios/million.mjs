import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function million({ runs }) {
  const contenders = [];
  for (const pages of [100_000, 1_000_000])
    contenders.push(sitetrawl(`crawl of ${pages}`, [await serveGenerated({ pages }), '--concurrency', '16']));
  const [small, large] = await compare(contenders, runs);
  target('Pages listed', large.count, 'at least', 1_000_000);
  target('Peak MB', large.megabytes, 'at most', 300);
  target('Times the time of 100,000 pages', large.wall / small.wall, 'at most', 12);
}
