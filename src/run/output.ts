// The files of a sitemap, and its line in robots.txt.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Extension, SitemapEntry } from '../model/entry.ts';
import type { Reporter } from '../model/result.ts';
import type { FileSettings } from '../settings/options.ts';
import { existingSitemaps } from '../sitemap/existing.ts';
import { checkHtmlIsOurs, HTML_NAME, htmlPage } from '../sitemap/html-page.ts';
import { newsNameOf } from '../sitemap/names.ts';
import { withSitemapLine } from '../sitemap/robots-line.ts';
import { cannotWrite, checkWritable, realTarget, replaceFile } from '../sitemap/staging.ts';
import { type WrittenSitemap, writeSitemapFiles } from '../sitemap/writer.ts';
import { URLSET_END, urlElement, urlsetStart } from '../sitemap/xml.ts';

function readRobotsFile(file: string): Buffer {
  try {
    return existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  } catch (error) {
    throw cannotWrite(file, error, '--robots-txt');
  }
}

/** Finds out before any work that the files cannot be written. */
export function checkOutput({ out, robotsTxt, html }: FileSettings): void {
  checkWritable(out, '--out');
  if (html) checkHtmlIsOurs(join(out, HTML_NAME));
  if (robotsTxt === undefined) return;
  readRobotsFile(robotsTxt);
  checkWritable(dirname(realTarget(robotsTxt)), '--robots-txt');
}

export interface Output {
  entries: () => Iterable<SitemapEntry>;
  extensions: readonly Extension[];
  /** The entries of the news sitemap, if one is wanted. */
  news?: SitemapEntry[];
  /** The address of the site's root. */
  publicBase: string;
  /** Addresses that the sitemap had before, whose line in robots.txt is ours to correct. */
  formerUrls?: string[];
  signal?: AbortSignal;
}

export async function writeOutput(output: Output, settings: FileSettings, reporter: Reporter): Promise<WrittenSitemap> {
  const { out, robotsTxt } = settings;
  const base = settings.sitemapBase ?? output.publicBase;
  const { entries, extensions, news, signal } = output;
  const newsName = newsNameOf(settings.gzip);
  const companions = [
    ...(news
      ? [{ name: newsName, gzip: settings.gzip, chunks: [urlsetStart(['news']), ...news.map(urlElement), URLSET_END] }]
      : []),
    ...(settings.html ? [{ name: HTML_NAME, chunks: htmlPage(entries(), output.publicBase) }] : []),
  ];
  const written = await writeSitemapFiles(entries, { ...settings, base, extensions, companions, signal });
  for (const name of existingSitemaps(out)) {
    if (written.files.some((file) => basename(file) === name)) continue;
    reporter.notice(
      `${join(out, name)} is in another format and was not updated. Remove it if it is no longer wanted.`,
    );
  }
  if (robotsTxt !== undefined) {
    let robots = withSitemapLine(readRobotsFile(robotsTxt), written.sitemapUrl, output.formerUrls);
    if (news) robots = withSitemapLine(robots, `${base}/${newsName}`, output.formerUrls);
    await replaceFile(robotsTxt, [robots]).catch((error) => {
      throw cannotWrite(robotsTxt, error, '--robots-txt');
    });
  }
  return written;
}
