// The sitemap that an output folder holds now.
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_NAMES } from '../names.ts';
import type { SitemapItem } from './events.ts';
import { folderSource, isFile } from './folder.ts';
import { scanSitemap } from './scan.ts';
import { walkSitemaps } from './walk.ts';

/** The sitemap files at the top of `folder`, newest first. */
export function existingSitemaps(folder: string): string[] {
  const modifiedMs = (name: string): number => statSync(join(folder, name)).mtimeMs;
  return ENTRY_NAMES.filter((name) => isFile(join(folder, name))).sort((a, b) => modifiedMs(b) - modifiedMs(a));
}

/** The first `length` bytes of a file, as text. */
export function openingOf(path: string, length: number): string {
  const opening = Buffer.alloc(length);
  const file = openSync(path, 'r');
  try {
    return opening.toString('utf8', 0, readSync(file, opening));
  } finally {
    closeSync(file);
  }
}

/** Recognises a plain sitemap, the commonest case, without loading an XML parser. */
const opensAsUrlset = (path: string): boolean => /^<\?xml[^<>]*>\s*<urlset\s/.test(openingOf(path, 100));

/** The addresses that the file `name` gives for its parts, if it is an index. */
export async function partUrlsOf(folder: string, name: string): Promise<string[]> {
  const urls: string[] = [];
  const path = join(folder, name);
  if (!isFile(path) || opensAsUrlset(path)) return urls;
  for await (const events of scanSitemap(createReadStream(path, { highWaterMark: 4096 }))) {
    if (events.some((event) => event.kind === 'start' && event.format !== 'sitemapindex')) break;
    for (const event of events) if (event.kind === 'sitemap') urls.push(event.loc);
  }
  return urls;
}

/** The pages of the file `name`, and of the parts beside it if it is an index, in batches. */
export async function* existingPages(folder: string, name: string): AsyncGenerator<SitemapItem[]> {
  for await (const file of walkSitemaps([join(folder, name)], folderSource(folder))) {
    if (!isFile(file.name)) continue;
    for await (const events of file.events) {
      yield events.filter((event): event is SitemapItem => event.kind === 'page');
    }
  }
}
