// The library's calls. Each checks its options, and loads only the stages that it needs.
import type { SitemapEntry } from '../model/entry.ts';
import type { CrawlResult, Hooks } from '../model/result.ts';
import type { InputOf, OptionTable, ValuesOf } from '../settings/option.ts';
import { CRAWL_OPTIONS, FILE_OPTIONS } from '../settings/options.ts';
import { type Environment, resolveSettings } from '../settings/resolve.ts';
import { checkedEntry, type EntryInput } from '../sitemap/checked-entry.ts';
import type { Context } from './context.ts';
import type { WriteResult } from './write-sitemap.ts';

/** What every call takes besides its own options. */
export interface CallOptions extends Hooks {
  /** Where secrets, proxies and the state folder are looked up. The default is `process.env`. */
  env?: Environment;
}

export type CrawlOptions = InputOf<typeof CRAWL_OPTIONS> & CallOptions;
export type WriteOptions = InputOf<typeof FILE_OPTIONS> & CallOptions;

const BATCH_SIZE = 1000;

function split<Table extends OptionTable>(table: Table, options: CallOptions): [ValuesOf<Table>, Context] {
  const { signal, onProgress, onNotice, logger, env = process.env, ...values } = options;
  const settings = resolveSettings(table, { values, nameOf: (key) => `The option ${key}` });
  return [settings, { signal, onProgress, onNotice, logger, env }];
}

/** Crawls a site and writes its sitemap, as `sitetrawl URL` does. */
export async function crawl(url: string | URL, options: CrawlOptions = {}): Promise<CrawlResult> {
  const { runSite } = await import('./site-run.ts');
  const { result, error } = await runSite(String(url), ...split(CRAWL_OPTIONS, options));
  if (error) throw error;
  return result;
}

/** Writes the entries of one site as a sitemap: checked, sorted, without repeats, and split where need be. */
export async function writeSitemap(
  entries: Iterable<EntryInput> | AsyncIterable<EntryInput>,
  options: WriteOptions = {},
): Promise<WriteResult> {
  async function* batches(): AsyncGenerator<SitemapEntry[]> {
    const batch: SitemapEntry[] = [];
    for await (const entry of entries) if (batch.push(checkedEntry(entry)) === BATCH_SIZE) yield batch.splice(0);
    yield batch;
  }
  const { writeEntries } = await import('./write-sitemap.ts');
  return writeEntries(batches(), ...split(FILE_OPTIONS, options));
}
