import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { serveDocs } from '../lib/sites.mjs';
import { peer, wget2 } from '../peers/install.mjs';

const SPEED_UPS = { 'spider-rs': 2, Crawlee: 20, 'sitemap-generator': 20 };

export default async function python({ runs, peers }) {
  const url = await serveDocs('/usr/share/doc/python3.11/html', 'python3.11-doc');
  const names = peers ? Object.keys(SPEED_UPS) : [];
  const contenders = [
    sitetrawl('sitetrawl', [url, '--concurrency', '16']),
    wget2(url),
    ...names.map((name) => peer(name, url)),
  ];
  const [ours, , ...others] = await compare(contenders, runs);
  for (const [index, name] of names.entries())
    target(`Times as fast as ${name}`, others[index].wall / ours.wall, 'at least', SPEED_UPS[name]);
}
