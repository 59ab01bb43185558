import type { Crawl } from '../../crawl/crawl-site.ts';
import type { SitemapEntry } from '../../model/entry.ts';
import type { CrawlSettings } from '../../settings/options.ts';
import type { Announcement } from '../../store/publish-state.ts';
import type { Store } from '../../store/store.ts';
import { compilePattern } from '../../url/pattern.ts';
import { learnedFrequency, learnedPriority } from '../../verdict/hints.ts';
import { createExtender } from './listed-extensions.ts';

type EntrySettings = Pick<CrawlSettings, 'lastmod' | 'changefreq' | 'priority'>;

/** A function that gives a path's settings. For each, the first matching rule that has it beats the site's own. */
export function entrySettingsFor(settings: CrawlSettings): (path: string) => EntrySettings {
  if (settings.rules.length === 0) return () => settings;
  const rules = settings.rules.map((rule) => ({ ...rule, matches: compilePattern(rule.match) }));
  return (path) => {
    const sources = [...rules.filter(({ matches }) => matches(path)), settings];
    const first = <Key extends keyof EntrySettings>(key: Key): EntrySettings[Key] =>
      sources.find((source) => source[key] !== undefined)?.[key] as EntrySettings[Key];
    return { lastmod: first('lastmod'), changefreq: first('changefreq'), priority: first('priority') };
  };
}

/** The sitemap's entries, in order. */
export function* entriesOf(
  store: Store,
  crawl: Crawl,
  settings: CrawlSettings,
  nowMs: number,
): Generator<SitemapEntry> {
  const settingsFor = entrySettingsFor(settings);
  const learnsFrequency = [settings, ...settings.rules].some(({ changefreq }) => changefreq === 'auto');
  const extensionsOf = createExtender(store, crawl, settings);
  for (const { id, path, depth, inbound, lastmod, content } of store.verdicts.listed(learnsFrequency)) {
    const { changefreq, priority } = settingsFor(path);
    yield {
      url: crawl.site.publicBase + path,
      lastmod,
      changefreq: changefreq === 'auto' ? content && learnedFrequency(content, nowMs) : changefreq,
      priority: priority === 'auto' ? learnedPriority(depth, inbound) : priority,
      ...extensionsOf(id),
    };
  }
}

/** The listed URLs as IndexNow's publishState wants them. The time of a change tells of it even where no date is written. */
export function* announcementsOf(store: Store, base: string): Generator<Announcement[]> {
  const batch: Announcement[] = [];
  for (const { path, lastmod, content } of store.verdicts.listed(true)) {
    if (batch.push({ url: base + path, lastmod, changedMs: content?.changesMs?.at(-1) }) === 1000)
      yield batch.splice(0);
  }
  yield batch;
}
