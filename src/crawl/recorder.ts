import { isUnchecked } from '../model/answers.ts';
import { MAX_REDIRECTS } from '../model/limits.ts';
import type { DocumentPage, Page, PageUrl, SkippedPage } from '../model/page.ts';
import type { Visit } from '../model/visit.ts';
import { LINK, type LinkKind, NO_LINKS, type PackedLinks, packLink } from '../store/packed-links.ts';
import type { Store } from '../store/store.ts';
import type { Filters } from '../url/filters.ts';
import type { Site } from '../url/site.ts';
import { isDeeper, linksToDeeperSelf, segmentRepeats } from '../url/traps.ts';
import { nofollowOnlyFrom } from '../verdict/unreached.ts';
import { skip } from './admission.ts';
import { type LinkGraph, UNFOLLOWED } from './link-graph.ts';
import type { TokenParams } from './sampling/token-params.ts';

export interface RecorderOptions {
  filters: Filters;
  tokenParams: TokenParams;
}

/** Turns visits into rows of the store, and hands their links to the graph. */
export class Recorder {
  readonly #site: Site;
  readonly #store: Store;
  readonly #graph: LinkGraph;
  readonly #options: RecorderOptions;

  constructor(site: Site, store: Store, graph: LinkGraph, options: RecorderOptions) {
    this.#options = options;
    this.#site = site;
    this.#store = store;
    this.#graph = graph;
  }

  idOf(url: PageUrl): number {
    return this.#store.urls.idOf(url, this.#site.origin.length);
  }

  /** Stores a visit and follows its links, which it gives. */
  record(id: number, url: PageUrl, visit: Visit): PackedLinks {
    const links = this.write(id, url, visit);
    this.#graph.finish(id, links);
    return links;
  }

  /** Follows the links of a page that this run has recorded already, and gives them. */
  replay(id: number): PackedLinks {
    const links = this.#graph.wasAskedDirectly(id) ? NO_LINKS : this.#store.visits.linksOf(id);
    this.#graph.finish(id, links);
    return links;
  }

  /** Records that a page's stored facts stand, as it is not due. Gives its kind. */
  keepUnasked(id: number): string | undefined {
    this.#store.visits.keepUnasked(id);
    return this.#store.visits.pageOf(id)?.kind;
  }

  /** Records the URLs that only links which we do not follow lead to. */
  recordUnfollowedLinks(): void {
    const { urls, visits } = this.#store;
    for (let id = 1; id <= urls.highestId; id++) {
      const why = this.#graph.whyUnfollowed(id);
      if (why === 0) continue;
      const from = this.#publicUrlOf(this.#graph.parentOf(id) ?? 0);
      if (why === UNFOLLOWED.nofollow) visits.put(id, skip('nofollow', nofollowOnlyFrom(from).evidence));
      else visits.put(id, skip('redirect-limit', `past the limit of ${MAX_REDIRECTS} redirects in a row`));
    }
  }

  /** Stores a visit, and gives the links to follow from it. */
  write(id: number, url: PageUrl, visit: Visit): PackedLinks {
    const { visits } = this.#store;
    if (visit.page.kind === 'unchanged') {
      visits.reuse(id);
      return visits.storedLinksOf(id);
    }
    const { page } = visit;
    const isDirect = this.#graph.wasAskedDirectly(id);
    // However long a page is in doubt, the pages that it led to are still asked for.
    if (isUnchecked(page) && !isDirect) {
      visits.reuse(id, page);
      return visits.storedLinksOf(id);
    }
    const trap = page.kind === 'document' ? this.#trapAt(id, url, page, visit.links ?? []) : undefined;
    if (trap || page.kind === 'skipped' || isUnchecked(page)) {
      visits.put(id, trap ?? page);
      return NO_LINKS;
    }
    const links = isDirect ? undefined : this.#linksOf(page, visit);
    visits.put(id, page, links, visit);
    // Whether a canonical counts depends on what its target answers.
    if (isDirect && page.kind === 'document' && page.canonical?.onSite)
      this.#graph.reachDirectly(this.idOf(page.canonical.url as PageUrl));
    return links ?? NO_LINKS;
  }

  #linksOf(page: Page, visit: Visit): PackedLinks {
    if (page.kind === 'document') return this.#pack(page, visit);
    const target = page.kind === 'redirect' ? page.target : undefined;
    return target ? Uint32Array.of(packLink(this.idOf(target), LINK.forward)) : NO_LINKS;
  }

  #pack({ canonical }: DocumentPage, { links = [], nofollowLinks = [], alternates = [] }: Visit): PackedLinks {
    const { filters, tokenParams } = this.#options;
    const packed = new Uint32Array(links.length + nofollowLinks.length + (canonical?.onSite ? 1 : 0));
    let count = 0;
    const add = (link: PageUrl, kind: LinkKind): void => {
      packed[count++] = packLink(this.idOf(tokenParams.strip(link)), kind);
    };
    if (canonical?.onSite) packed[count++] = packLink(this.idOf(canonical.url as PageUrl), LINK.forward);
    for (const link of links) add(link, alternates.includes(link) ? LINK.alternate : LINK.followed);
    for (const link of nofollowLinks)
      add(link, filters.isKept(this.#site.pathOf(link)) ? LINK.followed : LINK.nofollow);
    return packed;
  }

  /** A catch-all page with a relative link: it repeats the page that led to it, and leads on to itself again. */
  #trapAt(id: number, url: PageUrl, page: DocumentPage, links: PageUrl[]): SkippedPage | undefined {
    const parentId = this.#graph.parentOf(id);
    if (parentId === undefined || !linksToDeeperSelf(url, links)) return undefined;
    if (this.#options.filters.isKept(this.#site.pathOf(url))) return undefined;
    if (!isDeeper(url, this.#site.at(this.#store.urls.pathOf(parentId)))) return undefined;
    const parent = this.#store.visits.pageOf(parentId);
    if (parent?.kind !== 'document') return undefined;
    // Once the path repeats itself, the same main content is enough, as the body may hold a clock or a token.
    const isCopy =
      parent.fingerprint === page.fingerprint && (parent.bodyHash === page.bodyHash || segmentRepeats(url) > 1);
    return isCopy ? skip('trap', `repeats ${this.#publicUrlOf(parentId)} one folder deeper, without end`) : undefined;
  }

  #publicUrlOf(id: number): string {
    return this.#site.publicBase + this.#store.urls.pathOf(id);
  }
}
