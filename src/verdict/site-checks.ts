// Every check that a URL fails: by its own facts, by the pages that it is like, and by how it was reached.

import type { UrlFacts } from '../model/facts.ts';
import type { DocumentPage } from '../model/page.ts';
import { AUDIENCES } from '../model/reasons.ts';
import type { AcceptedRun } from '../model/record.ts';
import { type Checks, type FailedCheck, verdictFor } from '../model/verdict.ts';
import { isWithinGrace } from './broken-off.ts';
import { contextOf, type SiteFacts, type VerdictContext, type VerdictPolicy } from './context.ts';
import { findDuplicates } from './duplicates.ts';
import { pageChecks } from './page-checks.ts';
import { createSoft404Test, SAME_AS_MISSING } from './soft-404.ts';
import { findTrapPages } from './trap-pages.ts';
import { nofollowOnlyFrom, type Unreached, UnreachedUrls } from './unreached.ts';

export interface CheckedUrl {
  checks: Checks;
  /** Set when no followed link led the sitemap's crawl to the URL. */
  unreached?: Unreached;
  /** No link leads to it for now, and it keeps its entry. */
  staysUnreached?: boolean;
}

export class SiteChecks {
  readonly #facts: SiteFacts;
  readonly #context: VerdictContext;
  readonly #unreached: UnreachedUrls;
  readonly #duplicates: Map<number, FailedCheck[]>;
  readonly #trapPages: Map<number, string>;
  readonly #isSoft404: (id: number, path: string, page: DocumentPage) => boolean;

  constructor(facts: SiteFacts, previousRun: AcceptedRun | undefined, policy: VerdictPolicy) {
    const { pages, links } = facts;
    this.#facts = facts;
    this.#context = contextOf(facts, policy);
    this.#unreached = new UnreachedUrls(facts, previousRun, policy);
    const isLeaving = (id: number): boolean =>
      links.isAuditOnly(id) || (links.wasAskedDirectly(id) && !this.#mayStay(pages.factsOf(id)));
    this.#duplicates = findDuplicates(pages, this.#context, isLeaving);
    this.#trapPages = findTrapPages(facts);
    this.#isSoft404 = createSoft404Test(facts, this.#duplicates);
  }

  of(url: UrlFacts): CheckedUrl {
    const { id, path, page } = url;
    const { links } = this.#facts;
    const checks = pageChecks(path, page, this.#context);
    if (page?.kind === 'document') checks.push(...this.#comparisonChecks(id, path, page));
    if (links.isAuditOnly(id)) return this.#withoutEntry(url, checks);
    if (page && !links.wasAskedDirectly(id)) return { checks };

    const unreached = this.#unreached.explain(url);
    const ownReason = verdictFor(checks, 'sitemap')?.reason;
    if (ownReason && ownReason !== 'not-checked') return { checks: [...checks, unreached.verdict], unreached };
    if (page && this.#mayStay(url)) return { checks, unreached, staysUnreached: true };
    // The missing link is why it leaves, whether or not it answered.
    const at = checks.findIndex(({ reason }) => reason === 'not-checked');
    return { checks: checks.toSpliced(at < 0 ? checks.length : at, 0, unreached.verdict), unreached };
  }

  #comparisonChecks(id: number, path: string, page: DocumentPage): FailedCheck[] {
    const checks = this.#duplicates.get(id) ?? [];
    if (this.#isSoft404(id, path, page)) return [SAME_AS_MISSING, ...checks];
    const shape = this.#trapPages.get(id);
    if (shape === undefined) return checks;
    const evidence = `it is empty or repeats other pages, and URLs like ${shape} go on without end`;
    return [...checks, { reason: 'excluded', evidence, audiences: AUDIENCES }];
  }

  /** The engines can find a URL that only the audit asked for, as the audit did. The sitemap's crawl could not. */
  #withoutEntry(url: UrlFacts, checks: Checks): CheckedUrl {
    const { site, pages, links } = this.#facts;
    const parent = links.parentOf(url.id);
    const unreached = parent === undefined ? this.#unreached.explain(url) : undefined;
    const verdict = unreached?.verdict ?? nofollowOnlyFrom(site.publicBase + pages.pathOf(parent ?? 0));
    return { checks: [...checks, { ...verdict, audiences: ['sitemap'] }], unreached };
  }

  #mayStay(url: UrlFacts | undefined): boolean {
    if (!url || !this.#unreached.explain(url).mayStay) return false;
    return isWithinGrace(url.previous?.content?.hiddenBehind?.sinceMs, this.#facts.nowMs);
  }
}
