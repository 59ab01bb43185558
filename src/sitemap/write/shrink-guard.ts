// The shrink guard for a sitemap that is built from a list. With no record, it goes by the old sitemap alone.
import { SitetrawlError } from '../../model/errors.ts';
import { counted, formatCount } from '../../model/text.ts';
import type { FileSettings } from '../../settings/options.ts';
import type { EntrySorter } from '../../store/entry-sorter.ts';
import { normaliseUrl, parseHttpUrl, pathOf } from '../../url/normalise.ts';
import { isTooMany } from '../../verdict/guard.ts';
import { KEPT_BY_GUARD } from '../../verdict/messages.ts';
import { oldPages } from '../read/old-sitemap.ts';

/** Throws if too many of the old sitemap's URLs are not among `entries`. A URL that only moves to `origin` is kept. */
export async function requireFewLost(entries: EntrySorter, origin: string, settings: FileSettings): Promise<void> {
  let baseline = 0;
  let lost = 0;
  let example: string | undefined;
  for await (const items of oldPages(settings)) {
    for (const { loc } of items) {
      const url = parseHttpUrl(loc);
      if (!url) continue;
      baseline++;
      if (entries.has(origin + pathOf(normaliseUrl(url)))) continue;
      lost++;
      example ??= url.href;
    }
  }
  if (!isTooMany(lost, lost / baseline)) return;
  const loss = `${formatCount(lost)} of the sitemap's ${counted(baseline, 'URL')}, such as ${example}`;
  throw new SitetrawlError('held-back', `Held back: this list would remove ${loss}\n${KEPT_BY_GUARD}`);
}
