// What a run did to the sitemap, in Markdown.
import type { CrawlResult } from '../../model/result.ts';
import { counted } from '../../model/text.ts';
import { code, documentOf, prose, section } from './text.ts';

export function sitemapMarkdown({
  site,
  listed,
  added,
  changed,
  removed,
  changes,
  warnings,
  files,
}: CrawlResult): string {
  const removals = changes?.removed.map(({ url, reason, evidence }) => `${code(url)}: ${reason}, ${code(evidence)}`);
  return documentOf([
    `## Sitemap of ${code(site)}`,
    files.length > 0 ? `**Listed ${counted(listed, 'URL')}.**` : '**The sitemap was not written.**',
    ...section('Added', changes?.added.map(code) ?? [], added),
    ...section('Changed', changes?.changed.map(code) ?? [], changed),
    ...section('Removed', removals ?? [], removed),
    ...section('Warnings', warnings.map(code), warnings.length),
  ]);
}

/** One of our sentences, and the message that it is about. */
export const remarkMarkdown = (remark: string, message = ''): string =>
  documentOf([`**${prose(remark)}**`, ...message.split('\n').filter(Boolean).slice(-10).map(code)]);
