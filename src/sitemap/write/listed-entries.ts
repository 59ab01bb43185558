// The sitemap's entries, from a run's verdicts.

import type { WrittenEntry } from '../../model/entry.ts';
import type { CrawlSettings } from '../../settings/options.ts';
import type { ListedUrl } from '../../store/publish-state.ts';
import type { Store } from '../../store/store.ts';
import type { SiteFacts } from '../../verdict/context.ts';
import { learnedFrequency, learnedPriority } from '../../verdict/hints.ts';
import { settingByPath } from '../../verdict/policy.ts';
import type { HtmlEntry } from './html/page.ts';
import { createExtender } from './listed-extensions.ts';

/** The sitemap's entries, in order. */
export function* entriesOf(store: Store, facts: SiteFacts, settings: CrawlSettings): Generator<WrittenEntry> {
  const { site, nowMs } = facts;
  const changefreqOf = settingByPath<Pick<CrawlSettings, 'changefreq'>, 'changefreq'>(settings, 'changefreq');
  const priorityOf = settingByPath<Pick<CrawlSettings, 'priority'>, 'priority'>(settings, 'priority');
  const learnsFrequency = [settings, ...settings.rules].some(({ changefreq }) => changefreq === 'auto');
  const extensionsOf = createExtender(store, facts, settings);
  for (const { id, path, depth, inbound, lastmod, content } of store.verdicts.listed(learnsFrequency)) {
    const changefreq = changefreqOf(path);
    const priority = priorityOf(path);
    yield {
      url: site.publicBase + path,
      lastmod,
      changefreq: changefreq === 'auto' ? content && learnedFrequency(content, nowMs) : changefreq,
      priority: priority === 'auto' ? learnedPriority(depth, inbound) : priority,
      needsNoLink: depth === undefined && store.sources.keepsListed(id),
      ...extensionsOf(id),
    };
  }
}

export function* titledEntriesOf(store: Store, base: string): Generator<HtmlEntry> {
  for (const { path, title, lastmod } of store.verdicts.listed(false, true)) yield { url: base + path, title, lastmod };
}

/** The listed URLs for IndexNow. The time of the last change is given too, since a page may change and have no `lastmod`. */
export function* listedUrlsOf(store: Store, base: string): Generator<ListedUrl[]> {
  const batch: ListedUrl[] = [];
  for (const { path, lastmod, content } of store.verdicts.listed(true)) {
    if (batch.push({ url: base + path, lastmod, changedMs: content?.changesMs?.at(-1) }) === 1000)
      yield batch.splice(0);
  }
  yield batch;
}
