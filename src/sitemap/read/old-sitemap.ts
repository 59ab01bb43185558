import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, failure, fileFault } from '../../model/errors.ts';
import type { Reporter } from '../../model/result.ts';
import { counted } from '../../model/text.ts';
import type { CrawlSettings, FileSettings } from '../../settings/options.ts';
import type { Store } from '../../store/store.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import { namesOf } from '../names.ts';
import { digestOf } from '../write/staging.ts';
import { existingPages, existingSitemaps } from './existing.ts';

/** The sitemap in `--out`: the one that this run would replace, else the newest in any format. */
function oldSitemapName({ out, format, gzip }: FileSettings): string | undefined {
  const existing = existingSitemaps(out);
  const ours = format
    .toSorted()
    .reverse()
    .flatMap((each) => [namesOf(each, gzip).index, namesOf(each, gzip).whole]);
  return ours.find((name) => existing.includes(name)) ?? existing[0];
}

/** The digest of each of `files`, by name. */
export async function digestsOf(files: string[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const file of files) digests[basename(file)] = await digestOf(file).catch(() => 'unreadable');
  return digests;
}

/** True when the old sitemap is to the byte what the last accepted run wrote, so that the history tells what it lists. */
async function isLastAccepted(store: Store, site: Site, settings: CrawlSettings, name: string): Promise<boolean> {
  const { base, digests = {} } = store.get('accepted') ?? {};
  // The history has no copy of the dates that `--lastmod header` wrote.
  const needsDates = [settings, ...settings.rules].some(({ lastmod }) => lastmod === 'header');
  if (base !== site.publicBase || needsDates || !(name in digests)) return false;
  return isDeepStrictEqual(digests, await digestsOf(Object.keys(digests).map((each) => join(settings.out, each))));
}

/** Notes the site's entries in the old sitemap. Gives the other origin that it lists, if any. */
export async function loadOldSitemap(
  store: Store,
  site: Site,
  settings: CrawlSettings,
  reporter: Reporter,
): Promise<string | undefined> {
  const name = oldSitemapName(settings);
  if (name === undefined) return undefined;
  if (await isLastAccepted(store, site, settings, name)) {
    store.verdicts.publishHistory();
    return undefined;
  }
  const file = join(settings.out, name);
  let foreignOrigin: string | undefined;
  let foreignCount = 0;
  try {
    for await (const items of existingPages(settings.out, name)) {
      for (const { loc, lastmod } of items) {
        const url = site.fromPublic(loc);
        if (url) store.verdicts.notePublished(store.urls.idOf(site.pathOf(url)), toSitemapDate(lastmod));
        else if (parseHttpUrl(loc) && foreignCount++ === 0) foreignOrigin = parseHttpUrl(loc)?.origin;
      }
    }
  } catch (error) {
    if (!/^E[A-Z]+$/.test(codeOf(error))) throw error;
    throw failure(`Cannot read the old sitemap ${file}: ${fileFault(error)}. Make it readable, or remove it.`, error);
  }
  if (foreignOrigin) {
    reporter.warn(
      `${file} lists ${counted(foreignCount, 'URL')} of another address, such as ${foreignOrigin}. The new sitemap has only ${site.publicBase}.`,
    );
  }
  return foreignOrigin;
}
