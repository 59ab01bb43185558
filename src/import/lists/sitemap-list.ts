// The records of another sitemap or a feed.

import type { SitemapEntry } from '../../model/entry.ts';
import { entryOf, extensionNodes } from '../../sitemap/read/entry.ts';
import { childNamed, type ProblemCode, type SitemapItem } from '../../sitemap/read/events.ts';
import { scanSitemap } from '../../sitemap/read/scan.ts';
import { errorAt, type ListRecord, type Notes, type Place, quoted } from './record.ts';

/** Problems that lose nothing, and that writing the sitemap again repairs. */
const HARMLESS = new Set<ProblemCode>(['leading-space', 'bare-ampersand', 'not-utf8', 'doctype', 'too-large']);

/** Called with each entry of a sitemap index. */
export type PartHandler = (url: string, place: Place) => void;

function noteDroppedBlocks({ node, line, loc }: SitemapItem, entry: SitemapEntry, label: string, notes: Notes): void {
  if (!node) return;
  const note = (kind: string, needs: string): void =>
    notes.add(kind, { label, line }, () => `dropped an incomplete ${kind} block of ${quoted(loc)}: it needs ${needs}`);
  const droppedVideos = extensionNodes(node, 'video', 'video').length - (entry.videos?.length ?? 0);
  for (let count = 0; count < droppedVideos; count++)
    note('video', 'thumbnail_loc, title, description, and content_loc or player_loc');
  if (!entry.news && extensionNodes(node, 'news', 'news').length > 0)
    note('news', "the publication's name and language, publication_date and title");
}

function recordOf(item: SitemapItem, label: string, notes: Notes): ListRecord {
  const { node, line, loc, lastmod } = item;
  const text = (name: string): string | undefined => (node && childNamed(node, name)?.text.trim()) || undefined;
  const values = { lastmod: lastmod || undefined, changefreq: text('changefreq'), priority: text('priority') };
  const entry = entryOf(item);
  noteDroppedBlocks(item, entry, label, notes);
  return { label, line, url: loc, ...values, entry };
}

/** Encodes the text again, since the sitemap reader takes bytes. The mark keeps it from obeying the file's own declaration. */
async function* asUtf8(texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
  yield Buffer.from('\ufeff');
  for await (const text of texts) yield Buffer.from(text);
}

export async function* sitemapRecords(
  texts: AsyncIterable<string>,
  label: string,
  notes: Notes,
  onPart: PartHandler,
): AsyncGenerator<ListRecord[]> {
  for await (const events of scanSitemap(asUtf8(texts), Number.POSITIVE_INFINITY)) {
    const batch: ListRecord[] = [];
    for (const event of events) {
      const place = { label, line: event.line };
      if (event.kind === 'page') batch.push(recordOf(event, label, notes));
      else if (event.kind === 'sitemap') onPart(event.loc, place);
      else if (event.kind !== 'problem') continue;
      else if (event.code === 'html-page')
        throw errorAt(
          place,
          'this is an HTML page. Save the list as plain text, or crawl the site with: sitetrawl URL',
        );
      else if (event.fatal || !HARMLESS.has(event.code))
        throw errorAt(
          place,
          `the sitemap cannot be read whole (${event.code}). For the fix, run sitetrawl validate on it.`,
        );
      else if (event.code === 'bare-ampersand') notes.add(event.code, place, () => 'read a bare & as &amp;');
    }
    yield batch;
  }
}
