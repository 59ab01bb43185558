// `sitetrawl history`: reads a site's runs. It makes no request and takes no lock.
import { join } from 'node:path';
import type { Environment } from '../model/context.ts';
import { failure } from '../model/errors.ts';
import type { History } from '../model/history.ts';
import { describeRuns } from '../monitor/history.ts';
import { readRecord } from '../store/site-record.ts';
import { SITEMAP_STATE, siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';

/** `total` counts all the stored runs, of which the history has the `last` few. */
export function readHistory(
  url: string,
  settings: { state?: string; publicUrl?: string; last?: number },
  env: Environment,
): { history: History; total: number } {
  const seed = seedOf(url, settings);
  const address = settings.publicUrl ?? seed.origin;
  const folder = siteFolderOf(seed, settings, env);
  const found = readRecord(join(folder, SITEMAP_STATE), (record) => {
    const site = record.lastAccepted()?.base ?? address;
    const all = record.runs();
    const runs = describeRuns(record, all.slice(-(settings.last ?? all.length)), site);
    return { history: { site, runs }, total: all.length };
  });
  if (found?.total) return found;
  throw failure(
    `No run of ${address} is on record in ${folder}. Crawl it first, or give the --state, --public-url or --config that its runs use.`,
  );
}
