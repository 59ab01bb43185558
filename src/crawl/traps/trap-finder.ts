// Judges URLs in families, by what a sample yields, and cuts those that would go on without end.
// A page is barren when it has no content of its own and leads to no new page outside its family.

import { isUnchecked } from '../../model/answers.ts';
import { type Blocks, decodeBlocks } from '../../model/blocks.ts';
import type { SkippedPage } from '../../model/page.ts';
import type { Visit } from '../../model/visit.ts';
import { kindOf, LINK, type PackedLinks, targetOf } from '../../store/packed-links.ts';
import type { Store } from '../../store/store.ts';
import { familyOf, isAddress, isMadeUp, type Param, type UrlFamily, withoutParam } from '../../url/families.ts';
import { familyOnSite, pathFilterFamilyOf } from '../../url/path-filters.ts';
import type { CutFamily } from '../../verdict/context.ts';
import { isOwnContent } from '../../verdict/trap-pages.ts';
import type { LinkGraph } from '../link-graph.ts';
import { CutLog } from './cut-log.ts';
import { FamilySamples } from './family-samples.ts';
import { MultiplyingParams } from './multiplying-params.ts';
import { PageYields } from './page-yield.ts';
import { SeriesRuns } from './series-runs.ts';

export interface TrapFinderParts {
  publicBase: string;
  store: Store;
  graph: LinkGraph;
  isAdmissible(path: string): boolean;
  warn(message: string): void;
}

const SEARCH_PARAM = /^(?:q|s|search|query|keywords?)$/i;
/** After this many URLs, a parameter that accounts for most of them is named even though their pages differ. */
const URLS_BEFORE_HINT = 2000;
/** A path with two filters is never cut, since a versioned page such as /docs/v2/intro looks the same. */
const MIN_PATH_FILTERS_TO_CUT = 3;
const FRUITFUL = { isFruitful: true, leadsOn: true };

/** A URL of a family, from its admission until its answer. */
interface Admitted {
  family: UrlFamily;
  repeatedParams: Param[];
}

export class TrapFinder {
  readonly #store: Store;
  readonly #graph: LinkGraph;
  readonly #yields: PageYields;
  readonly #params: MultiplyingParams;
  readonly #samples = new FamilySamples();
  readonly #series = new SeriesRuns();
  readonly #cuts: CutLog;
  readonly #admitted = new Map<number, Admitted>();
  readonly #barren = new Set<number>();
  /** The URLs that were cut because the first page to link them was barren, and those that are let through after all. */
  readonly #cutForParent = new Set<number>();
  readonly #letThrough = new Set<number>();
  readonly #isKnown = (path: string): boolean => this.#store.urls.find(path) !== undefined;
  #urlCount = 0;

  constructor({ publicBase, store, graph, isAdmissible, warn }: TrapFinderParts) {
    this.#store = store;
    this.#graph = graph;
    this.#yields = new PageYields(store.urls, graph, isAdmissible);
    this.#params = new MultiplyingParams(this.#yields.seen);
    this.#cuts = new CutLog(publicBase, this.#samples, warn);
  }

  /** The families that were cut, by shape. */
  cutFamilies(): Map<string, CutFamily> {
    return this.#cuts.families();
  }

  /** The parameter that accounts for most of the URLs so far, if one does. */
  get multiplyingParam(): string | undefined {
    return this.#params.mostRepeated(this.#urlCount)?.name;
  }

  /** Why a URL is not asked for, if it is in a trap. Call it before the URL is asked for. */
  refusalOf(id: number, path: string): SkippedPage | undefined {
    if (++this.#urlCount === URLS_BEFORE_HINT) this.#cuts.hintAt(this.#params.mostRepeated(this.#urlCount));
    const family = familyOnSite(path, this.#isKnown);
    if (!family) return undefined;
    const repeatedParams = this.#params.repeatedIn(path, family);
    const refusal = this.#letThrough.has(id) ? undefined : this.#cut(id, path, family, repeatedParams);
    if (!refusal) this.#admitted.set(id, { family, repeatedParams });
    return refusal;
  }

  /** Forgets a URL that was not in a trap, and is not asked for all the same. */
  noteSkipped(id: number): void {
    this.#admitted.delete(id);
  }

  /** Takes in a page after its links have been followed. `visit` is absent when its facts come from the store. */
  noteAnswer(id: number, path: string, links: PackedLinks, visit?: Visit): void {
    const admitted = this.#admitted.get(id);
    const freshBlocks = visit?.blocks === undefined ? undefined : decodeBlocks(visit.blocks);
    if (!admitted) {
      if (freshBlocks) this.#yields.remember(freshBlocks);
      return;
    }
    this.#admitted.delete(id);
    const stored = !visit || visit.page.kind === 'unchanged' ? this.#store.visits.pageOf(id) : visit.page;
    // A page that gave no answer is judged as it was when it last gave one.
    const page = stored && isUnchecked(stored) ? this.#store.visits.documentOf(id) : stored;
    if (!page) return;

    const { family, repeatedParams } = admitted;
    const document = page.kind === 'document' ? page : undefined;
    const blocks = document && (freshBlocks ?? this.#store.facts.blocksOf(id));
    const hasContent = blocks !== undefined && this.#hasContent(this.#yields.newBlocks(blocks), family, links);
    const { isFruitful, leadsOn } = hasContent ? FRUITFUL : this.#yieldOfLinks(id, family, links);
    const parentId = this.#graph.parentOf(id) ?? 0;
    if (!leadsOn) this.#barren.add(id);
    if (family.params.length > 0 || family.hasTokenInPath || family.pathFilters)
      this.#samples.noteAnswer(family, isFruitful);

    const hasItems = family.series && (this.#yields.hasNewItem(family, document, links) || isFruitful);
    if (hasItems) this.#series.noteItems(family, parentId, familyOf(this.#store.urls.pathOf(parentId)));
    else if (family.series) this.#series.noteEmpty(id, family, parentId);
    const isPlainList = family.series?.kind === 'list' && family.params.length === 0;
    if (isFruitful || (hasItems && isPlainList)) this.#cuts.noteReal(path);

    // Variants that the site marks as such are harmless while real pages are all that link to them.
    const isMarked = !document || document.canonical !== undefined || document.directives !== undefined;
    if (isFruitful || !isMarked || this.#barren.has(parentId)) this.#params.noteAnswer(repeatedParams, !isFruitful);
    this.#cuts.noteShape(family);
  }

  /** Queues what the cuts may have cost, once the links have run out. Gives false when there is nothing. */
  queueSecondLook(): boolean {
    const waiting = this.#graph.waiting;
    this.#queueLinkedFromRealPages();
    this.#queueWithoutCutParams();
    return this.#graph.waiting > waiting;
  }

  #hasContent(newBlocks: Blocks, family: UrlFamily, links: PackedLinks): boolean {
    if (isOwnContent(newBlocks, family, true)) return true;
    if (this.#echoesUrl(family)) return false;
    if (!this.#yields.offersFilters(family, links)) return isOwnContent(newBlocks, family, false);
    this.#samples.noteFilters(family);
    return false;
  }

  #echoesUrl(family: UrlFamily): boolean {
    const hasEchoedParam = family.params.some((param) => isMadeUp(param) || SEARCH_PARAM.test(param.name));
    return hasEchoedParam || family.series !== undefined || this.#samples.looksLikeFilters(family);
  }

  /** A new plain URL is a yield. A new URL of another family may be one, so this page's links are still followed. */
  #yieldOfLinks(id: number, from: UrlFamily, links: PackedLinks): typeof FRUITFUL {
    let leadsOn = false;
    for (const path of this.#yields.discoveries(id, links)) {
      const family = familyOnSite(path, this.#isKnown);
      if (!family) return FRUITFUL;
      const isElsewhere = family.pathShape !== from.pathShape && !family.series && !family.params.some(isAddress);
      leadsOn ||= isElsewhere && this.#samples.isPromising(family);
    }
    return { isFruitful: false, leadsOn };
  }

  #cut(id: number, path: string, family: UrlFamily, repeatedParams: Param[]): SkippedPage | undefined {
    const parentId = this.#graph.parentOf(id);
    // A URL from a sitemap was put there on purpose.
    if (parentId === undefined) return undefined;
    const param = repeatedParams.find(({ name }) => this.#params.isBarren(name));
    const firstEmptyId = this.#series.endOf(family, parentId);
    const isBarrenVariant =
      this.#barren.has(parentId) && this.#isVariant(family, parentId) && !this.#samples.admitsAnother(family);
    if (!param && firstEmptyId === undefined && !isBarrenVariant) return undefined;
    // A listed page is always asked for, so that an unlucky sample can never cost an entry.
    if (this.#store.facts.factsOf(id)?.previous?.listed) return undefined;

    if (param) return this.#cuts.cutForParam(path, family, param.name);
    if (firstEmptyId !== undefined) return this.#cuts.cutSeries(path, family, this.#store.urls.pathOf(firstEmptyId));
    this.#cutForParent.add(id);
    if (family.pathFilters) return this.#cuts.cutPathFilters(path, family, () => this.#pathsWithoutFilters());
    return this.#cuts.cutFamily(path, family, this.#echoesUrl(family));
  }

  *#pathsWithoutFilters(): Generator<string> {
    for (const path of this.#store.urls.paths()) if (!pathFilterFamilyOf(path, this.#isKnown)) yield path;
  }

  /** False for a page of a plain list, or the next page of a calendar. Those are judged as parts of their series. */
  #isVariant(family: UrlFamily, parentId: number): boolean {
    if (family.pathFilters) return family.pathFilters.count >= MIN_PATH_FILTERS_TO_CUT;
    if (family.params.length === 0 && !family.hasTokenInPath) return false;
    if (family.series?.kind !== 'calendar') return true;
    return familyOf(this.#store.urls.pathOf(parentId))?.series?.name !== family.series.name;
  }

  #queueLinkedFromRealPages(): void {
    if (this.#cutForParent.size === 0) return;
    for (const { id, links } of this.#store.visits.allLinks()) {
      if (this.#barren.has(id) || !this.#graph.isReached(id)) continue;
      for (const link of links) {
        const target = targetOf(link);
        if (kindOf(link) !== LINK.followed || !this.#cutForParent.delete(target)) continue;
        this.#letThrough.add(target);
        this.#graph.requeue(target);
      }
    }
  }

  /** Where every link has a token, the pages' own addresses are those without it. */
  #queueWithoutCutParams(): void {
    for (const name of this.#cuts.params) {
      for (const { id, path } of [...this.#store.visits.documentsWithParam(name)]) {
        const depth = this.#graph.depthOf(id);
        if (depth === undefined) continue;
        const bareId = this.#store.urls.idOf(withoutParam(path, name));
        if (!this.#graph.isReached(bareId)) this.#graph.reach(bareId, depth, this.#graph.parentOf(id));
      }
    }
  }
}
