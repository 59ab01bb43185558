// Some sites put a token on every link. There it marks the visitor's session, and not a link that acts.
import { targetOf } from '../store/packed-links.ts';
import type { Store } from '../store/store.ts';
import { withoutQuery } from '../url/normalise.ts';
import { paramsIn } from '../url/tokens.ts';
import type { LinkGraph } from './link-graph.ts';

/** On a page other than the seed, fewer kinds of link with a token may all be buttons. */
const MIN_KINDS = 3;

const namesIn = (path: string): string[] => paramsIn(path.slice(withoutQuery(path).length)).map(({ name }) => name);

/** A row of vote buttons is one kind of link, however long it is. */
const kindOfLink = (path: string): string => `${withoutQuery(path).replace(/\d+/g, '#')}?${namesIn(path)}`;

/** Whether most kinds of link on a page carry the parameter. The link to the home page often lacks it even then. */
function isOnMostLinks(name: string, links: string[], minKinds: number): boolean {
  const carriers = links.filter((link) => namesIn(link).includes(name));
  const kinds = new Set(carriers.map(kindOfLink)).size;
  const allKinds = new Set(links.filter((link) => link !== '/').map(kindOfLink)).size;
  return carriers.length > 1 && kinds >= minKinds && kinds > allKinds / 2;
}

export class SessionParams {
  readonly #store: Store;
  readonly #graph: LinkGraph;
  readonly #seedChain: readonly number[];
  readonly #names = new Set<string>();
  /** A page's links are admitted one after another, so only the last page needs remembering. */
  #examined = { id: 0, names: new Set<string>() };

  constructor(store: Store, graph: LinkGraph, seedChain: readonly number[]) {
    this.#store = store;
    this.#graph = graph;
    this.#seedChain = seedChain;
  }

  /** Whether the parameter `name` is the site's session token, going by the page that led to the URL `id`. */
  has(name: string, id: number): boolean {
    const parent = this.#graph.parentOf(id);
    if (this.#names.has(name) || parent === undefined) return this.#names.has(name);
    if (this.#examined.id !== parent) this.#examined = { id: parent, names: new Set() };
    if (this.#examined.names.has(name)) return false;
    this.#examined.names.add(name);
    if (this.#showsSession(name, parent)) this.#names.add(name);
    return this.#names.has(name);
  }

  #showsSession(name: string, pageId: number): boolean {
    const { urls, visits } = this.#store;
    const path = urls.pathOf(pageId);
    const links = Array.from(visits.linksOf(pageId), (link) => urls.pathOf(targetOf(link)));
    if (visits.pageOf(pageId)?.kind === 'redirect') return withoutQuery(links[0] ?? '') === withoutQuery(path);
    return namesIn(path).includes(name) || isOnMostLinks(name, links, this.#seedChain.includes(pageId) ? 1 : MIN_KINDS);
  }
}
