import { compare, target } from '../lib/measure.mjs';
import { SITETRAWL } from '../lib/processes.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function audit({ runs }) {
  const url = await serveGenerated({ pages: 1_000_000 });
  const command = [...SITETRAWL, 'audit', url, '--concurrency', '16', '--out', 'out', '--state', 'state'];
  const count = ({ stdout, stderr }) => /^[\d,]+(?= pages found)/.exec(stdout)?.[0] ?? stderr;
  const [ours] = await compare([{ name: 'audit of 1000000', command, count }], runs);
  target('Peak MB', ours.megabytes, 'at most', 600);
}
