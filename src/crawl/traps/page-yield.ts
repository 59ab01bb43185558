// What one page of a family brought that the crawl did not have.
import { type Blocks, hashOfBlock } from '../../model/blocks.ts';
import type { DocumentPage } from '../../model/page.ts';
import { SeenSet } from '../../model/seen-set.ts';
import { kindOf, LINK, type PackedLinks, targetOf } from '../../store/packed-links.ts';
import type { UrlTable } from '../../store/url-table.ts';
import { familyOf, isContentLink, type UrlFamily } from '../../url/families.ts';
import { wordsOfTitle } from '../../verdict/trap-pages.ts';
import type { LinkGraph } from '../link-graph.ts';

export class PageYields {
  readonly seen = new SeenSet();
  readonly #urls: UrlTable;
  readonly #graph: LinkGraph;
  readonly #isAdmissible: (path: string) => boolean;

  constructor(urls: UrlTable, graph: LinkGraph, isAdmissible: (path: string) => boolean) {
    this.#urls = urls;
    this.#graph = graph;
    this.#isAdmissible = isAdmissible;
  }

  /** Remembers a page's blocks, and gives those that no earlier page had. */
  newBlocks(blocks: Blocks): Blocks {
    return blocks.filter((block) => this.seen.add(hashOfBlock(block)));
  }

  remember(blocks: Blocks): void {
    for (const block of blocks) this.seen.add(hashOfBlock(block));
  }

  /** The paths that this page was the first to lead to, and that the crawl may ask for. */
  *discoveries(id: number, links: PackedLinks): Generator<string> {
    for (const link of links) {
      const target = targetOf(link);
      if (!this.#graph.isReached(target) || this.#graph.parentOf(target) !== id) continue;
      const path = this.#urls.pathOf(target);
      if (this.#isAdmissible(path)) yield path;
    }
  }

  /** Whether a page links to itself with further parameters of several names, as a listing with filters does. */
  offersFilters({ pathShape, params }: UrlFamily, links: PackedLinks): boolean {
    const refinements = new Set<string>();
    for (const link of links) {
      const family = kindOf(link) === LINK.followed ? familyOf(this.#urls.pathOf(targetOf(link))) : undefined;
      if (family?.pathShape === pathShape && family.params.length > params.length) refinements.add(family.shape);
      if (refinements.size > 1) return true;
    }
    return false;
  }

  /** Whether a page of a list or a calendar has an item, a title or pictures that no earlier page of that series had. */
  hasNewItem(family: UrlFamily, page: DocumentPage | undefined, links: PackedLinks): boolean {
    const series = family.series?.name;
    const fresh = links.filter((link) => kindOf(link) === LINK.followed && this.seen.addText(`${series} ${link}`));
    const hasNewTitle = this.seen.addText(`${family.shape} ${wordsOfTitle(page?.title)}`);
    const hasNewPictures =
      page?.picturesHash !== undefined && this.seen.addText(`${series} pictures ${page.picturesHash}`);
    return (
      hasNewTitle || hasNewPictures || fresh.some((link) => isContentLink(this.#urls.pathOf(targetOf(link)), family))
    );
  }
}
