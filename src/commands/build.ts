// Writes a sitemap from a file or a stream, with no crawl, and publishes it if asked to.
import type { Readable } from 'node:stream';
import { listEntries } from '../import/lists/entries.ts';
import { type ListFile, listFileRecords } from '../import/lists/list-files.ts';
import { withListFile } from '../import/lists/list-input.ts';
import { Notes } from '../import/lists/record.ts';
import { type Context, createReporter } from '../model/context.ts';
import type { SitemapEntry } from '../model/entry.ts';
import { usageError } from '../model/errors.ts';
import type { Delivery } from '../model/result.ts';
import { wantsPublishing } from '../publish/publication.ts';
import type { LIST_OPTIONS } from '../settings/file-commands.ts';
import type { ValuesOf } from '../settings/option.ts';
import type { FileSettings, PublishSettings } from '../settings/options.ts';
import type { Input } from '../sitemap/write/inputs.ts';
import { type WriteResult, writeEntries } from '../sitemap/write/write-sitemap.ts';

export type BuildSettings = FileSettings & ValuesOf<typeof LIST_OPTIONS> & { force?: boolean };

export interface BuildResult extends WriteResult {
  /** How many entries repeated an earlier URL. */
  repeats: number;
  /** How many rows were skipped for what a crawler's export says of them. */
  skipped: { redirected: number; broken: number; notIndexable: number; notPages: number };
  /** What was skipped or changed, each with its line. */
  notes: string[];
  publishing?: Delivery[];
}

async function buildFrom(
  list: ListFile,
  input: Input,
  settings: BuildSettings,
  context: Context,
): Promise<BuildResult> {
  const { warn, warnings } = createReporter(context);
  const options = { readAs: settings.readAs, encoding: settings.encoding, warn };
  const notes = new Notes();
  let entryCount = 0;
  async function* batches(): AsyncGenerator<SitemapEntry[]> {
    for await (const batch of listEntries((into) => listFileRecords(list, into, options), settings, notes)) {
      entryCount += batch.length;
      yield batch;
    }
    if (entryCount === 0)
      throw usageError([`${list.label} has no URL to list, so nothing was written.`, ...notes.list()].join('\n'));
  }
  const written = await writeEntries(batches(), settings, context, { isGuarded: !settings.force, inputs: [input] });
  return {
    ...written,
    warnings: [...warnings, ...written.warnings],
    repeats: entryCount - written.listed,
    skipped: {
      redirected: notes.countOf('redirected'),
      broken: notes.countOf('broken'),
      notIndexable: notes.countOf('not indexable'),
      notPages: notes.countOf('not a page'),
    },
    notes: notes.list(),
  };
}

/** Builds from the file at a path, or from a stream that is standard input. */
export async function runBuild(
  input: string | Readable,
  settings: BuildSettings,
  publishSettings: PublishSettings,
  context: Context,
): Promise<BuildResult> {
  const publisher = wantsPublishing(publishSettings) ? await import('./publish.ts') : undefined;
  await publisher?.checkPublishing(publishSettings, context);
  const built = await withListFile(input, context.signal, (list) => buildFrom(list, input, settings, context));
  if (!publisher) return built;
  const { publishing, warnings } = await publisher.publishFiles(built.site, publishSettings, context, built.files);
  return { ...built, warnings: [...built.warnings, ...warnings], publishing };
}
