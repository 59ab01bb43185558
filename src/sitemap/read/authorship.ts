import type { SitemapEvent, SitemapItem } from './events.ts';

/** Tells, while a sitemap and its parts are read, which entries we wrote ourselves. */
export class Authorship {
  readonly #ownFiles = new Set<string>();

  /** Takes each event of the file `name`. A text file has no room for a mark, so it is ours when its index is. */
  note(event: SitemapEvent, name: string, index: string | undefined): void {
    if (event.kind !== 'start') return;
    if (event.isOurs || (event.format === 'text' && index !== undefined && this.isOurs(index)))
      this.#ownFiles.add(name);
  }

  isOurs(name: string): boolean {
    return this.#ownFiles.has(name);
  }

  /** Our own file vouches for nothing, and only passes on what another source said of an unlinked page. */
  vouchesFor(item: SitemapItem, name: string): boolean {
    return item.needsNoLink === true || !this.isOurs(name);
  }
}
