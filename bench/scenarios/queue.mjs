import { compare, sitetrawl } from '../lib/measure.mjs';
import { background, SITETRAWL, serve } from '../lib/processes.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function queue({ runs }) {
  const url = await serveGenerated({ pages: 20_000 });
  const redis = `redis://127.0.0.1:${await serve((port) => ['redis-server', '--bind', '127.0.0.1', '--port', String(port), '--save', ''])}`;
  background([...SITETRAWL, 'worker', '--queue', redis, '--concurrency', '64', '--quiet']);
  const args = [url, '--concurrency', '64'];
  const [, owner] = await compare(
    [sitetrawl('one process', args), sitetrawl('owner, with one worker', [...args, '--queue', redis])],
    runs,
  );
  console.log(
    `\nVisits a second, with Redis, the worker and the site on the same cores: ${(owner.count / owner.wall).toFixed(0)}`,
  );
  console.log(
    `Visits for each second of the coordinator's CPU, which is what one owner can sustain: ${(owner.count / owner.cpu).toFixed(0)}`,
  );
}
