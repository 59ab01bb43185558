// Finds what there is to publish in an output folder that was written earlier.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { PublishSettings } from '../settings/options.ts';
import { fileNameOf, NEWS_NAMES } from '../sitemap/names.ts';
import { readEntries } from '../sitemap/read/entries.ts';
import { existingPages, existingSitemaps, partUrlsOf } from '../sitemap/read/existing.ts';
import { HTML_NAME } from '../sitemap/write/html/page.ts';
import type { ListedUrl } from '../store/publish-state.ts';
import { toSitemapDate } from '../text/dates.ts';
import { normaliseUrl, parseHttpUrl } from '../url/normalise.ts';
import { isSameHost } from '../url/site.ts';
import type { Publication } from './publication.ts';

/** The names of a sitemap's parts, and then its own. */
async function namesUnder(out: string, name: string): Promise<string[]> {
  const parts = (await partUrlsOf(out, name)).map(fileNameOf);
  const missing = parts.find((part) => part === '' || !existsSync(join(out, part)));
  if (missing !== undefined)
    throw usageError(
      `${join(out, name)} names the part "${missing}", which is not beside it. Write the sitemap again.`,
    );
  return [...parts, name];
}

/** The site's address as the sitemap gives it. Reading it to the end also proves that it is whole. */
async function siteOf(path: string, typed: URL, settings: PublishSettings, context: Context): Promise<string> {
  let first: URL | undefined;
  for await (const { url } of readEntries(path, settings, context)) first ??= new URL(url);
  const expected = settings.publicUrl === undefined ? typed : new URL(settings.publicUrl);
  if (!first) throw usageError(`${path} lists no URL, so it is not published.`);
  if (!isSameHost(first, expected))
    throw usageError(`${path} lists ${first.origin}, not ${expected.origin}. Give that address, or another --out.`);
  return settings.publicUrl ?? first.origin;
}

/** `only` names the files to publish, when the caller has just written them. */
export async function existingPublication(
  typed: URL,
  settings: PublishSettings,
  context: Context,
  only?: string[],
): Promise<Publication> {
  const { out } = settings;
  const isWanted = (name: string): boolean => existsSync(join(out, name)) && (only?.includes(join(out, name)) ?? true);
  const found = existingSitemaps(out).filter(isWanted);
  // XML is what the engines are given, when there is a choice.
  const main = found.find((name) => name.startsWith('sitemap.xml')) ?? found[0];
  if (main === undefined)
    throw usageError(`There is no sitemap in ${out}. Name its folder with --out, or write one with "sitetrawl URL".`);
  const names = (await Promise.all(found.map((name) => namesUnder(out, name)))).flat();
  const site = await siteOf(join(out, main), typed, settings, context);

  async function* listedUrls(): AsyncGenerator<ListedUrl[]> {
    for await (const items of existingPages(out, main ?? '')) {
      yield items.flatMap(({ loc, lastmod }) => {
        const url = parseHttpUrl(loc);
        return url ? { url: normaliseUrl(url), lastmod: toSitemapDate(lastmod) } : [];
      });
    }
  }
  const files = [...new Set([...names, ...[...NEWS_NAMES, HTML_NAME].filter(isWanted)])].map((name) => join(out, name));
  return {
    site,
    sitemapUrl: `${settings.sitemapBase ?? site}/${main}`,
    files,
    loginOrigin: typed.origin,
    listedUrls,
  };
}
