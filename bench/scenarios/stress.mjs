// A good crawl, then later ones in which a tenth of the replies fail: resets, 5xx, 429, stalls and cut bodies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sitetrawl, timed } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function stress() {
  const [url, folder] = [await serveGenerated({ pages: 20_000, failShare: 0.1 }), scratch()];
  const crawl = async (...flags) => {
    const { wall, status, stdout } = await timed(sitetrawl('', [url, '--concurrency', '16', ...flags]).command, folder);
    return { wall, status, ...JSON.parse(stdout), bytes: readFileSync(join(folder, 'out/sitemap.xml')) };
  };
  const good = await crawl();
  await fetch(`${url}start-failing`);
  for (const retries of ['3', '0']) {
    const { wall, status, listed, removed, bytes, warnings, error } = await crawl(
      '--timeout',
      '0.1',
      '--retries',
      retries,
    );
    console.log(
      `--retries ${retries}: exit ${status} in ${wall.toFixed(0)} s, ${listed} listed, ${removed} removed, ${bytes.equals(good.bytes) ? 'the same' : 'DIFFERENT'} bytes`,
    );
    for (const message of [...warnings, error?.message ?? []].flat()) console.log(`  ${message}`);
  }
}
