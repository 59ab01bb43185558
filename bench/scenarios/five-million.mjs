// A site as large as the default of --max-pages. It runs once, only when it is named, and needs 15 GB of disk.
import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { serveGenerated } from '../lib/sites.mjs';
import { withStateSize } from '../lib/state-size.mjs';

const PAGES = 5_000_000;

export default async function fiveMillion() {
  const url = await serveGenerated({ pages: PAGES });
  const crawl = withStateSize(sitetrawl(`crawl of ${PAGES}`, [url, '--concurrency', '16']));
  const [{ count, megabytes }] = await compare([crawl], 1);
  target('Pages missing', PAGES - count, 'at most', 0);
  target('Peak MB', megabytes, 'at most', 700);
  target('Bytes of state a page', crawl.stateBytes / count, 'at most', 500);
}
