import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { serveDocs } from '../lib/sites.mjs';
import { peer, wget2 } from '../peers/install.mjs';

export default async function jdk({ runs, peers }) {
  const url = await serveDocs('/usr/share/doc/openjdk-17-jre-headless/api', 'openjdk-17-doc');
  const first = sitetrawl('sitetrawl, first crawl', [url, '--concurrency', '16']);
  const second = { ...first, name: 'sitetrawl, second crawl', before: first.command };
  const [wget, ours, again] = await compare(
    [wget2(url), first, second, ...(peers ? [peer('spider-rs', url)] : [])],
    runs,
  );
  target("First crawl, in times wget2's", ours.wall / wget.wall, 'at most', 2);
  target("Second crawl, in times wget2's", again.wall / wget.wall, 'at most', 1);
}
