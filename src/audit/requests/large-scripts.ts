// A rendered page tells the size of its scripts. Those of a shell that was not rendered must be asked for.

import type { Crawl } from '../../crawl/crawl-site.ts';
import { GOOGLEBOT_BYTES } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';

const MAX_SCRIPTS = 30;
const SCRIPT_FILE = /\.m?js(?:\?|$)/;

export async function findLargeScripts({ site, store, crawler, connection }: Crawl): Promise<Set<string>> {
  const scripts = new Set<PageUrl>();
  for (const { page } of store.visits.unrenderedShells()) {
    for (const url of (page.kind === 'document' && page.details?.resources) || [])
      if (scripts.size < MAX_SCRIPTS && SCRIPT_FILE.test(url) && crawler.isAdmissible(site.pathOf(url)))
        scripts.add(url);
  }
  const large = new Set<string>();
  for (const url of scripts) {
    const result = await connection.download(url, GOOGLEBOT_BYTES + 1, { retries: 0 });
    connection.signal.throwIfAborted();
    if (result.kind === 'file' && result.reply.body.length > GOOGLEBOT_BYTES) large.add(url);
  }
  return large;
}
