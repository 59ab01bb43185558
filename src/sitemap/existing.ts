// The sitemap that an output folder holds now.
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { SitemapItem } from '../parse/sitemap/events.ts';
import { scanSitemap } from '../parse/sitemap/scan.ts';
import { ENTRY_NAMES, fileNameOf } from './names.ts';

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The sitemap files at the top of `folder`, newest first. */
export function existingSitemaps(folder: string): string[] {
  const modifiedMs = (name: string): number => statSync(join(folder, name)).mtimeMs;
  return ENTRY_NAMES.filter((name) => isFile(join(folder, name))).sort((a, b) => modifiedMs(b) - modifiedMs(a));
}

const URLSET_OPENING = /^<\?xml[^<>]*>\s*<urlset\s/;

/** Tells the commonest case without loading an XML parser. */
async function opensAsUrlset(path: string): Promise<boolean> {
  return URLSET_OPENING.test(await text(createReadStream(path, { end: 100 })));
}

/** The addresses that the file `name` lists, if it is an index. */
export async function partUrlsOf(folder: string, name: string): Promise<string[]> {
  const urls: string[] = [];
  if (!isFile(join(folder, name)) || (await opensAsUrlset(join(folder, name)))) return urls;
  for await (const events of scanSitemap(createReadStream(join(folder, name), { highWaterMark: 4096 }))) {
    if (events.some((event) => event.kind === 'start' && event.format !== 'sitemapindex')) break;
    for (const event of events) if (event.kind === 'sitemap') urls.push(event.loc);
  }
  return urls;
}

/** The pages of the file `name`, and of the parts beside it if it is an index, in batches. */
export async function* existingPages(folder: string, name: string): AsyncGenerator<SitemapItem[]> {
  const names = new Set([name]);
  for (const each of names) {
    if (!isFile(join(folder, each))) continue;
    for await (const events of scanSitemap(createReadStream(join(folder, each)), Number.POSITIVE_INFINITY)) {
      for (const event of events) if (event.kind === 'sitemap') names.add(fileNameOf(event.loc));
      yield events.filter((event): event is SitemapItem => event.kind === 'page');
    }
  }
}
