// The library's calls. Each checks its options, and loads only the stages that it needs.
import type { AuditedPage, AuditSummary, Finding } from '../model/audit.ts';
import type { Context, Environment } from '../model/context.ts';
import type { SitemapEntry } from '../model/entry.ts';
import type { Explanation } from '../model/explanation.ts';
import type { CrawlResult, Hooks } from '../model/result.ts';
import { AUDIT_OPTIONS } from '../settings/audit-options.ts';
import { EXPLAIN_OPTIONS, type EXPLAIN_TOPICS } from '../settings/explain-options.ts';
import type { InputOf, OptionTable, ValuesOf } from '../settings/option.ts';
import { CRAWL_OPTIONS, REQUEST_OPTIONS } from '../settings/options.ts';
import { FILE_OPTIONS } from '../settings/output-options.ts';
import { resolveSettings } from '../settings/resolve.ts';
import type { SitemapSource } from '../sitemap/read/entries.ts';
import { checkedEntry, type EntryInput } from '../sitemap/write/checked-entry.ts';
import type { WriteResult } from '../sitemap/write/write-sitemap.ts';

/** What every call takes besides its own options. */
export interface CallOptions extends Hooks {
  /** Where secrets, proxies and the state folder are looked up. The default is `process.env`. */
  env?: Environment;
}

export type CrawlOptions = InputOf<typeof CRAWL_OPTIONS> & CallOptions;
export type ReadOptions = InputOf<typeof REQUEST_OPTIONS> & CallOptions;
export type WriteOptions = InputOf<typeof FILE_OPTIONS> & CallOptions;
export type AuditOptions = Omit<InputOf<typeof AUDIT_OPTIONS>, 'failOn' | 'failOnNew'> & CallOptions;
export type ExplainOptions = InputOf<
  (typeof EXPLAIN_TOPICS)['Site'] & (typeof EXPLAIN_TOPICS)['Scope'] & (typeof EXPLAIN_TOPICS)['Requests']
> &
  CallOptions;

/** What audit.json holds, and the paths of the reports. */
export interface AuditResult extends AuditSummary {
  pages: AuditedPage[];
  findings: Finding[];
  files: string[];
  warnings: string[];
}

const BATCH_SIZE = 1000;

function split<Table extends OptionTable>(table: Table, options: CallOptions): [ValuesOf<Table>, Context] {
  const { signal, onProgress, onNotice, logger, env = process.env, ...values } = options;
  const settings = resolveSettings(table, { values, nameOf: (key) => `The option ${key}` });
  return [settings, { signal, onProgress, onNotice, logger, env }];
}

/** Crawls a site and writes its sitemap, as `sitetrawl URL` does. */
export async function crawl(url: string | URL, options: CrawlOptions = {}): Promise<CrawlResult> {
  const { runSite } = await import('./site-run.ts');
  const [settings, context] = split(CRAWL_OPTIONS, options);
  const { result, error } = await runSite(String(url), { ...settings, isOutNamed: options.out !== undefined }, context);
  if (error) throw error;
  return result;
}

/** Crawls a site and writes the reports on why its pages are missing from search, as `sitetrawl audit URL` does. */
export async function audit(url: string | URL, options: AuditOptions = {}): Promise<AuditResult> {
  const { runAudit } = await import('./audit.ts');
  return runAudit(String(url), ...split(AUDIT_OPTIONS, options), ({ summary, pages, findings }, files, warnings) => ({
    ...summary,
    pages: [...pages()],
    findings: [...findings()],
    files,
    warnings,
  }));
}

/** Checks one URL live, as `sitetrawl explain URL` does. */
export async function explain(url: string | URL, options: ExplainOptions = {}): Promise<Explanation> {
  const { runExplain } = await import('./explain.ts');
  return runExplain(String(url), ...split(EXPLAIN_OPTIONS, options));
}

/** Streams the entries of a sitemap, a text list or a feed, gzipped or not. An index is followed to its parts. */
export async function* readSitemap(source: SitemapSource, options: ReadOptions = {}): AsyncGenerator<SitemapEntry> {
  const { readEntries } = await import('../sitemap/read/entries.ts');
  yield* readEntries(source, ...split(REQUEST_OPTIONS, options));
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
  const { writeEntries } = await import('../sitemap/write/write-sitemap.ts');
  return writeEntries(batches(), ...split(FILE_OPTIONS, options));
}
