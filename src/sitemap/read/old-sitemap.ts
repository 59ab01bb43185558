import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, describeFileError, failure } from '../../model/errors.ts';
import type { PageUrl } from '../../model/page.ts';
import type { AcceptedRun } from '../../model/record.ts';
import type { Reporter } from '../../model/result.ts';
import { counted } from '../../model/text.ts';
import type { FileSettings } from '../../settings/options.ts';
import type { FactTable } from '../../store/fact-table.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { normalisePath, parseHttpUrl } from '../../url/normalise.ts';
import { isSameHost, type Site } from '../../url/site.ts';
import { namesOf } from '../names.ts';
import { digestOf } from '../write/staging.ts';
import { type ExistingPage, existingPages, existingSitemaps } from './existing.ts';

/** The sitemap in `--out`: the one that this run would replace, else the newest in any format. */
function oldSitemapName({ out, format, gzip }: FileSettings): string | undefined {
  const existing = existingSitemaps(out);
  const ours = format
    .toSorted()
    .reverse()
    .flatMap((each) => [namesOf(each, gzip).index, namesOf(each, gzip).whole]);
  return ours.find((name) => existing.includes(name)) ?? existing[0];
}

/** The pages of the sitemap in `--out`, in batches. */
export async function* oldPages(settings: FileSettings): AsyncGenerator<ExistingPage[]> {
  const name = oldSitemapName(settings);
  if (name === undefined) return;
  try {
    yield* existingPages(settings.out, name);
  } catch (error) {
    if (!/^E[A-Z]+$/.test(codeOf(error))) throw error;
    throw failure(
      `Cannot read the old sitemap ${join(settings.out, name)}: ${describeFileError(error)}. Make it readable, or remove it.`,
      error,
    );
  }
}

/** The digest of each of `files`, by name. */
export async function digestsOf(files: string[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const file of files) digests[basename(file)] = await digestOf(file).catch(() => 'unreadable');
  return digests;
}

/** True when the old sitemap is exactly what the last accepted run wrote. The record then has its entries. */
async function isLastAccepted(
  lastRun: AcceptedRun | undefined,
  site: Site,
  out: string,
  name: string,
): Promise<boolean> {
  const { base, digests = {} } = lastRun ?? {};
  if (base !== site.publicBase || !(name in digests)) return false;
  return isDeepStrictEqual(digests, await digestsOf(Object.keys(digests).map((each) => join(out, each))));
}

/**
 * Adds the site's entries in the old sitemap to `facts`, and passes those that need no link to `onVouched`. Gives the
 * other origin that it lists, if any.
 */
export async function loadOldSitemap(
  facts: FactTable,
  lastRun: AcceptedRun | undefined,
  site: Site,
  seed: URL,
  settings: FileSettings,
  reporter: Reporter,
  onVouched?: (url: PageUrl) => void,
): Promise<string | undefined> {
  const name = oldSitemapName(settings);
  if (name === undefined || (await isLastAccepted(lastRun, site, settings.out, name))) return undefined;
  const file = join(settings.out, name);
  let foreignOrigin: string | undefined;
  let foreignCount = 0;
  for await (const items of oldPages(settings)) {
    for (const { loc, lastmod, isVouchedFor } of items) {
      const url = site.fromPublic(loc);
      if (url) facts.addOldEntry(site.pathOf(url), toSitemapDate(lastmod), false);
      // A sitemap that was made by hand may still spell the site with http: or www.
      const named = onVouched && isVouchedFor ? (url ?? site.parse(loc)) : undefined;
      if (named) onVouched?.(named);
      const foreign = url ? undefined : parseHttpUrl(loc);
      if (!foreign) continue;
      if (foreignCount++ === 0) foreignOrigin = foreign.origin;
      // The seed may have been sent to a maintenance page on another port, so the guard must know these entries.
      if (seed.origin !== site.origin && isSameHost(foreign, seed))
        facts.addOldEntry(normalisePath(foreign), toSitemapDate(lastmod), true);
    }
  }
  if (foreignOrigin) {
    reporter.warn(
      `${file} lists ${counted(foreignCount, 'URL')} of another address, such as ${foreignOrigin}. The new sitemap has only ${site.publicBase}.`,
    );
  }
  return foreignOrigin;
}
