import { compare, sitetrawl } from '../lib/measure.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function render({ runs }) {
  const url = await serveGenerated({ pages: 100, shell: true });
  const [ours] = await compare([sitetrawl('sitetrawl --render always', [url, '--render', 'always'])], runs);
  console.log(`\nRendered pages a second: ${(ours.count / ours.wall).toFixed(1)}`);
}
