// The sitemap that an output folder holds now.
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_NAMES, type FileNames } from '../names.ts';
import { Authorship } from './authorship.ts';
import type { SitemapItem } from './events.ts';
import { folderSource, isFile } from './folder.ts';
import { OPENS_AS_URLSET, ownPartsIn, partUrlsIn } from './own-parts.ts';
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

const mayBeIndex = (path: string): boolean => isFile(path) && !OPENS_AS_URLSET.test(openingOf(path, 100));

/** The addresses that the file `name` gives for its parts, if it is an index. */
export async function partUrlsOf(folder: string, name: string): Promise<string[]> {
  const path = join(folder, name);
  return mayBeIndex(path) ? partUrlsIn(createReadStream(path, { highWaterMark: 4096 })) : [];
}

/** The parts that we wrote under the index in `folder`, if it has one. */
export async function ownPartsOf(folder: string, names: FileNames): Promise<string[]> {
  const path = join(folder, names.index);
  return mayBeIndex(path) ? ownPartsIn(createReadStream(path), names) : [];
}

export interface ExistingPage extends Pick<SitemapItem, 'loc' | 'lastmod'> {
  /** The entry is the site's own word, and not only that of our last crawl. */
  isVouchedFor: boolean;
}

/** The pages of the file `name`, and of the parts beside it if it is an index, in batches. */
export async function* existingPages(folder: string, name: string): AsyncGenerator<ExistingPage[]> {
  const authorship = new Authorship();
  for await (const file of walkSitemaps([join(folder, name)], folderSource(folder))) {
    if (!isFile(file.name)) continue;
    for await (const events of file.events) {
      const pages: ExistingPage[] = [];
      for (const event of events) {
        authorship.note(event, file.name, file.index);
        if (event.kind === 'page')
          pages.push({ loc: event.loc, lastmod: event.lastmod, isVouchedFor: authorship.vouchesFor(event, file.name) });
      }
      yield pages;
    }
  }
}
