// The files of a sitemap, and its line in robots.txt.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Extension, SitemapEntry } from '../../model/entry.ts';
import type { Reporter } from '../../model/result.ts';
import type { FileSettings } from '../../settings/options.ts';
import { NEWS_NAMES, namesOf, newsNameOf } from '../names.ts';
import { existingSitemaps } from '../read/existing.ts';
import { checkHtmlIsOurs, HTML_NAME, type HtmlEntry, htmlPage, isOurHtml } from './html/page.ts';
import type { Input } from './inputs.ts';
import { withSitemapLine } from './robots-line.ts';
import { createSections } from './sections.ts';
import { cannotWrite, checkOutFolder, checkWritable, editFile, realTarget } from './staging.ts';
import { type WrittenSitemap, writeSitemapFiles } from './writer.ts';
import { URLSET_END, urlElement, urlsetStart } from './xml.ts';

function checkRobotsFile(file: string): void {
  try {
    if (existsSync(file)) readFileSync(file);
  } catch (error) {
    throw cannotWrite(file, error, '--robots-txt');
  }
}

/** Throws if the files cannot be written, so that the run fails before it crawls. */
export function checkOutput({ out, robotsTxt, html }: FileSettings): void {
  checkOutFolder(out, '--out', 'public');
  if (html) checkHtmlIsOurs(join(out, HTML_NAME));
  if (robotsTxt === undefined) return;
  checkRobotsFile(robotsTxt);
  checkWritable(dirname(realTarget(robotsTxt)), '--robots-txt', 'public');
}

export interface Output {
  entries: () => Iterable<SitemapEntry>;
  /** The same URLs with their titles, where those are known. */
  titledEntries?: () => Iterable<HtmlEntry>;
  extensions: readonly Extension[];
  /** The entries of the news sitemap, if one is wanted. */
  news?: SitemapEntry[];
  /** The address of the site's root. */
  publicBase: string;
  /** Addresses that the sitemap had before, whose line in robots.txt is ours to correct. */
  formerUrls?: string[];
  /** What the entries were read from, which must not be replaced. */
  inputs?: Input[];
  signal?: AbortSignal;
}

/** Tells the user of sitemap files left by runs with other options. They may still be wanted, so they are kept. */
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

function noteEmptySections({ section, format, gzip }: FileSettings, written: WrittenSitemap, reporter: Reporter): void {
  const writtenNames = new Set(written.files.map((file) => basename(file)));
  for (const name of new Set(section.map((rule) => rule.name))) {
    if (format.some((each) => writtenNames.has(namesOf(each, gzip).part(1, name)))) continue;
    reporter.notice(`The section "${name}" has no URL, and so no file. Check its pattern, and those before it.`);
  }
}

export async function writeOutput(output: Output, settings: FileSettings, reporter: Reporter): Promise<WrittenSitemap> {
  const { out, robotsTxt } = settings;
  const base = settings.sitemapBase ?? output.publicBase;
  const { entries, extensions, news, inputs, signal } = output;
  const newsName = newsNameOf(settings.gzip);
  const companions = [
    ...(news
      ? [{ name: newsName, gzip: settings.gzip, chunks: [urlsetStart(['news']), ...news.map(urlElement), URLSET_END] }]
      : []),
    ...(settings.html
      ? [{ name: HTML_NAME, chunks: htmlPage(output.titledEntries ?? entries, output.publicBase) }]
      : []),
  ];
  const sections = settings.section.length > 0 ? createSections(settings.section, output.publicBase) : undefined;
  const written = await writeSitemapFiles(entries, {
    ...settings,
    base,
    extensions,
    sections,
    companions,
    inputs,
    signal,
  });
  noteStaleFiles(out, written, reporter);
  noteEmptySections(settings, written, reporter);
  if (robotsTxt !== undefined) {
    const urls = news ? [written.sitemapUrl, `${base}/${newsName}`] : [written.sitemapUrl];
    const withLines = (old: Buffer): Buffer =>
      urls.reduce((robots, url) => withSitemapLine(robots, url, output.formerUrls), old);
    await editFile(robotsTxt, withLines).catch((error) => {
      throw cannotWrite(robotsTxt, error, '--robots-txt');
    });
  }
  return written;
}
