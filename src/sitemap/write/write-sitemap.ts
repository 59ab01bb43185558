import { type Context, createReporter, interruptible } from '../../model/context.ts';
import type { Extension, SitemapEntry } from '../../model/entry.ts';
import { failure, usageError } from '../../model/errors.ts';
import type { FileSettings } from '../../settings/options.ts';
import { EntrySorter } from '../../store/entry-sorter.ts';
import { extensionsUsedBy } from './extensions.ts';
import type { Input } from './inputs.ts';
import { checkOutput, writeOutput } from './output.ts';
import { requireFewLost } from './shrink-guard.ts';
import type { WrittenSitemap } from './writer.ts';

export interface WriteResult extends WrittenSitemap {
  /** The site's address. */
  site: string;
  /** How many different URLs were written. */
  listed: number;
  warnings: string[];
}

/** Writes checked entries of one site, which come in batches and in any order. */
export async function writeEntries(
  batches: AsyncIterable<SitemapEntry[]>,
  settings: FileSettings,
  context: Context,
  { isGuarded, inputs }: { isGuarded?: boolean; inputs?: Input[] } = {},
): Promise<WriteResult> {
  const reporter = createReporter(context);
  const sorter = new EntrySorter();
  const write = async (): Promise<WriteResult> => {
    let origin: string | undefined;
    const extensions = new Set<Extension>();
    for await (const batch of batches) {
      context.signal?.throwIfAborted();
      for (const entry of batch) {
        origin ??= new URL(entry.url).origin;
        if (!entry.url.startsWith(`${origin}/`))
          throw usageError(`A sitemap lists one site, but ${entry.url} is not on ${origin}.`);
        sorter.add(entry);
        for (const extension of extensionsUsedBy(entry)) extensions.add(extension);
      }
    }
    if (origin === undefined) throw failure('There is no URL to list, so nothing was written.');
    checkOutput(settings);
    if (isGuarded) await requireFewLost(sorter, origin, settings);
    let listed = 0;
    function* entries(): Generator<SitemapEntry> {
      listed = 0;
      for (const entry of sorter.sorted()) {
        listed++;
        yield entry;
      }
    }
    const site = settings.publicUrl ?? origin;
    const written = await writeOutput(
      { entries, extensions: [...extensions], publicBase: site, inputs, signal: context.signal },
      settings,
      reporter,
    );
    return { site, listed, ...written, warnings: reporter.warnings };
  };
  try {
    return await interruptible(context, write, 'Stopped. The old files are untouched.');
  } finally {
    sorter.close();
  }
}
