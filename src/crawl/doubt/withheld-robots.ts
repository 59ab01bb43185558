// A page or a refusal in place of robots.txt means "no rules" only on a site that had none.

import type { RobotsFile } from '../../fetch/robots-file.ts';
import { MAX_DOUBT_MS } from '../../model/limits.ts';
import type { Reporter } from '../../model/result.ts';
import { parseRobots } from '../../robots/rules.ts';
import type { Store } from '../../store/store.ts';

/** Gives the last file that was read while this one is in doubt, and otherwise stores this one. */
export function unlessWithheld(file: RobotsFile, store: Store, reporter: Reporter): RobotsFile {
  const { url, withheldBy } = file;
  const last = store.get('robots');
  if (withheldBy === undefined) {
    if (file.bytes.length > 0) store.set('robots', { url, bytes: file.bytes.toString('base64') });
    else if (last?.url === url) store.set('robots', null);
    return file;
  }
  const doubtedSinceMs = last?.doubtedSinceMs ?? Date.now();
  if (last?.url !== url || Date.now() - doubtedSinceMs > MAX_DOUBT_MS) return file;
  store.set('robots', { ...last, doubtedSinceMs });
  reporter.warn(
    `${url} answered with ${withheldBy}, so its last rules are obeyed, for up to 7 days. If the site has none now, make it answer 404.`,
  );
  const bytes = Buffer.from(last.bytes, 'base64');
  return { url, bytes, rules: parseRobots(bytes, url) };
}
