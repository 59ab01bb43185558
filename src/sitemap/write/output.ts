// The files of a sitemap, and its line in robots.txt.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Extension, SitemapEntry } from '../../model/entry.ts';
import type { Reporter } from '../../model/result.ts';
import type { FileSettings } from '../../settings/options.ts';
import { NEWS_NAMES, newsNameOf } from '../names.ts';
import { existingSitemaps } from '../read/existing.ts';
import { checkHtmlIsOurs, HTML_NAME, htmlPage, isOurHtml } from './html-page.ts';
import { withSitemapLine } from './robots-line.ts';
import { cannotWrite, checkOutFolder, checkWritable, realTarget, replaceFile } from './staging.ts';
import { type WrittenSitemap, writeSitemapFiles } from './writer.ts';
import { URLSET_END, urlElement, urlsetStart } from './xml.ts';

function readRobotsFile(file: string): Buffer {
  try {
    return existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  } catch (error) {
    throw cannotWrite(file, error, '--robots-txt');
  }
}

/** Finds out before any work that the files cannot be written. */
export function checkOutput({ out, robotsTxt, html }: FileSettings): void {
  checkOutFolder(out);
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

/** Names the files that other options wrote. They may be wanted, so they stay. */
function noteStaleFiles(out: string, written: WrittenSitemap, reporter: Reporter): void {
  const note = (names: string[], remark: string): void => {
    for (const name of names) {
      if (!written.files.some((file) => basename(file) === name)) reporter.notice(`${join(out, name)} ${remark}`);
    }
  };
  const news = NEWS_NAMES.filter((name) => existsSync(join(out, name)));
  note(existingSitemaps(out), 'is in another format and was not updated. Remove it if it is no longer wanted.');
  note(news, 'was not updated. If it is no longer wanted, remove it and its line in robots.txt.');
  if (isOurHtml(join(out, HTML_NAME))) note([HTML_NAME], 'was not updated. Add --html, or remove it.');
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
  noteStaleFiles(out, written, reporter);
  if (robotsTxt !== undefined) {
    let robots = withSitemapLine(readRobotsFile(robotsTxt), written.sitemapUrl, output.formerUrls);
    if (news) robots = withSitemapLine(robots, `${base}/${newsName}`, output.formerUrls);
    await replaceFile(robotsTxt, [robots]).catch((error) => {
      throw cannotWrite(robotsTxt, error, '--robots-txt');
    });
  }
  return written;
}
