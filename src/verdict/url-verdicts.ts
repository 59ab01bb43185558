// Each URL's verdict: from its own facts, from the pages that it is like, and from how it was reached.

import type { UrlFacts } from '../model/facts.ts';
import type { Page } from '../model/page.ts';
import type { AcceptedRun } from '../model/record.ts';
import type { Verdict } from '../model/verdict.ts';
import { pageLookupOf, type SiteFacts, type VerdictContext, type VerdictPolicy } from './context.ts';
import { isWithinGrace } from './cut-short.ts';
import { findDuplicates } from './duplicates.ts';
import { pageVerdict } from './page-verdict.ts';
import { findSoft404s, SAME_AS_MISSING } from './soft-404.ts';
import { findTrapPages } from './trap-pages.ts';
import { type Unreached, UnreachedUrls } from './unreached.ts';

export interface UrlVerdict {
  verdict?: Verdict;
  duplicateOf?: number;
  /** Set when no followed link led to the URL. Its verdict is then this one's, unless it stays or has a fault. */
  unreached?: Unreached;
  /** No link leads to it for now, and it keeps its entry. */
  staysUnreached?: boolean;
}

export class UrlVerdicts {
  readonly #facts: SiteFacts;
  readonly #context: VerdictContext;
  readonly #unreached: UnreachedUrls;
  readonly #duplicates: Map<number, number>;
  readonly #trapPages: Map<number, string>;
  readonly #isSoft404: (id: number, path: string, page: Page) => boolean;

  constructor(facts: SiteFacts, previousRun: AcceptedRun | undefined, policy: VerdictPolicy) {
    const { site, pages, links, nowMs } = facts;
    this.#facts = facts;
    this.#context = { site, nowMs, filters: policy.filters, pageAt: pageLookupOf(facts) };
    this.#unreached = new UnreachedUrls(facts, previousRun, policy);
    // A page that is about to leave as unlinked must not take the place of a linked copy.
    const isLeaving = (id: number): boolean => links.wasAskedDirectly(id) && !this.#mayStay(pages.factsOf(id));
    this.#duplicates = findDuplicates(pages, this.#context, isLeaving);
    this.#trapPages = findTrapPages(facts);
    this.#isSoft404 = findSoft404s(facts, this.#context);
  }

  of(url: UrlFacts): UrlVerdict {
    const { id, path, page } = url;
    if (page && !this.#facts.links.wasAskedDirectly(id)) return this.#ofPage(id, path, page);

    const unreached = this.#unreached.explain(url);
    const own = page && this.#ofPage(id, path, page);
    if (own?.verdict && own.verdict.reason !== 'not-checked') return { ...own, unreached };
    if (own && this.#mayStay(url)) return { ...own, unreached, staysUnreached: true };
    return { verdict: unreached.verdict, unreached };
  }

  #ofPage(id: number, path: string, page: Page): UrlVerdict {
    const { site, pages } = this.#facts;
    const verdict = pageVerdict(site.at(path), page, this.#context);
    if (verdict) return { verdict };
    const duplicateOf = this.#duplicates.get(id);
    if (duplicateOf !== undefined) {
      const evidence = `the same body as ${site.publicBase}${pages.pathOf(duplicateOf)}`;
      return { verdict: { reason: 'duplicate', evidence }, duplicateOf };
    }
    if (this.#isSoft404(id, path, page)) return { verdict: SAME_AS_MISSING };
    const shape = this.#trapPages.get(id);
    if (shape === undefined) return {};
    const evidence = `it is empty or repeats other pages, and URLs like ${shape} go on without end`;
    return { verdict: { reason: 'excluded', evidence } };
  }

  #mayStay(url: UrlFacts | undefined): boolean {
    if (!url || !this.#unreached.explain(url).mayStay) return false;
    return isWithinGrace(url.previous?.content?.hiddenBehind?.sinceMs, this.#facts.nowMs);
  }
}
