// Why links did not lead a run to a URL that an earlier run or the old sitemap knew.

import { directiveFor } from '../model/directive.ts';
import { hasLasted } from '../model/doubt.ts';
import type { PageFacts, UrlFacts } from '../model/facts.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { AcceptedRun, IssueKind } from '../model/record.ts';
import type { Verdict } from '../model/verdict.ts';
import type { SiteFacts, VerdictPolicy } from './context.ts';
import { mayHideLinks } from './coverage.ts';
import { type Issue, issuesOf } from './crawl-issues.ts';
import { tightenedLimits } from './guard.ts';

export interface Unreached {
  verdict: Verdict;
  /** The kind of gap that hid it. Absent when the links to it have gone or are marked nofollow. */
  hiddenBy?: IssueKind;
  /** The path of the page behind which it lies. */
  hub?: string;
  /** Its links may only be hidden, so a listed page that still answers keeps its entry. */
  mayStay?: boolean;
  /** The site itself hides them, as with a nofollow. That may be a slip, but one that lasts is meant. */
  isSitesWord?: boolean;
}

const UNLINKED: Unreached = { verdict: { reason: 'unlinked', evidence: 'no followed link leads to it' } };
export const nofollowOnlyFrom = (page: string): Verdict => ({
  reason: 'nofollow-only',
  evidence: `linked only with nofollow, as from ${page}`,
});

const UNREADABLE: IssueKind[] = ['blocked-for-us', 'unchecked', 'truncated', 'shell'];

const excludedBy = ({ kind, evidence }: Issue): Unreached => ({
  verdict: { reason: 'excluded', evidence },
  hiddenBy: kind,
});

const wasNeverRead = (id: number, pages: PageFacts): boolean =>
  !pages.lastDocumentOf(id) && [...pages.previousLinksOf(id)].length === 0;

/** What becomes of the URLs that only this page leads to, if its links were not followed. */
function behindPage({ id, path, page }: UrlFacts, { site, robots, pages, nowMs }: SiteFacts): Unreached | undefined {
  if (!page) return undefined;
  const way = `reached only through ${site.publicBase}${path}`;
  const nofollow = page.kind === 'document' && directiveFor(page.directives, 'nofollow', ROBOTS_TOKEN, nowMs);
  if (nofollow) {
    const evidence = `${way}, which says ${nofollow.source}`;
    return { verdict: { reason: 'nofollow-only', evidence }, hub: path, mayStay: true, isSitesWord: true };
  }

  const gap = issuesOf(site.at(path), page, robots).find(mayHideLinks);
  if (!gap) return undefined;
  if (!UNREADABLE.includes(gap.kind))
    return excludedBy({ kind: gap.kind, evidence: `reached only through a page that is left out (${gap.evidence})` });
  const evidence =
    gap.kind === 'unchecked' && wasNeverRead(id, pages)
      ? `it may be linked from ${site.publicBase}${path}, which gave no trustworthy answer`
      : `${way}, whose links could not be read (${gap.evidence})`;
  return {
    verdict: { reason: 'not-checked', evidence },
    hiddenBy: gap.kind,
    hub: path,
    mayStay: true,
    isSitesWord: gap.kind === 'blocked-for-us',
  };
}

interface Gaps {
  /** The URLs that the last accepted run reached through a page whose links this run did not follow. */
  hidden: Map<number, Unreached>;
  /** What may have hidden any URL at all, since nothing is stored of what lies behind it. */
  blanket?: Unreached;
}

/** Explains the URLs that no followed link led to. */
export class UnreachedUrls {
  readonly #facts: SiteFacts;
  readonly #policy: VerdictPolicy;
  /** With no stored links, nothing shows which pages lay behind a new limit. */
  readonly #blanketLimits: IssueKind[];
  /** Found on first need, since it takes a pass over the site and most runs reach every URL. */
  #gaps: Gaps | undefined;

  constructor(facts: SiteFacts, previousRun: AcceptedRun | undefined, policy: VerdictPolicy) {
    this.#facts = facts;
    this.#policy = policy;
    this.#blanketLimits = previousRun?.base === facts.site.publicBase ? [] : tightenedLimits(policy, previousRun);
  }

  explain({ id, path, previous }: UrlFacts): Unreached {
    const { site, pages } = this.#facts;
    const filter = this.#policy.filters.reasonNotToList(path);
    if (filter !== undefined) return excludedBy({ kind: 'filter', evidence: filter });
    if (site.parse(site.at(path)) !== site.at(path))
      return excludedBy({ kind: 'filter', evidence: 'has a parameter named by --ignore-param' });

    this.#gaps ??= this.#findGaps();
    const hidden = this.#gaps.hidden.get(id);
    if (hidden) return hidden;
    // The links that showed what lay behind a hub are gone after its first bad night, so the page remembers the hub.
    const hubPath = previous?.content?.doubt?.hub;
    const hub = hubPath === undefined ? undefined : pages.factsOf(pages.idOf(hubPath) ?? 0);
    return (hub && behindPage(hub, this.#facts)) ?? this.#gaps.blanket ?? UNLINKED;
  }

  /** Whether a listed page that no followed link led to keeps its entry. */
  mayStay(url: UrlFacts): boolean {
    const { mayStay = false, isSitesWord } = this.explain(url);
    return mayStay && !(isSitesWord && hasLasted(url.previous?.content?.doubt, 'hidden', this.#facts.nowMs));
  }

  /** Whether it is worth asking for a listed page directly, to keep it or to learn why it has gone. */
  isWorthAsking(url: UrlFacts): boolean {
    const { hub, hiddenBy, mayStay } = this.explain(url);
    // This run found a link that it chose not to follow. That stands, unless the link is on a hub that says nofollow.
    if (url.page)
      return url.page.kind === 'skipped' && url.page.cause === 'nofollow' && mayStay === true && hub !== undefined;
    return mayStay === true || hiddenBy === undefined;
  }

  #findGaps(): Gaps {
    const { pages, links, sourceIssues } = this.#facts;
    const hidden = new Map<number, Unreached>();
    const hideLinksOf = (id: number, cause: Unreached): void => {
      for (const target of pages.previousLinksOf(id)) {
        if (!hidden.has(target) && !this.#wasFollowedTo(target)) hidden.set(target, cause);
      }
    };

    let limit: Unreached | undefined;
    let unknownHub: Unreached | undefined;
    for (const url of pages.all()) {
      const cause =
        links.wasAskedDirectly(url.id) || links.isAuditOnly(url.id) ? undefined : behindPage(url, this.#facts);
      if (!cause) continue;
      hideLinksOf(url.id, cause);
      if (url.page?.kind === 'skipped' && cause.hiddenBy && this.#blanketLimits.includes(cause.hiddenBy))
        limit ??= excludedBy({ kind: cause.hiddenBy, evidence: url.page.evidence });
      // A URL that has always failed does not explain why a page loses its links now.
      const isOldFailure = hasLasted(url.previous?.content?.doubt, 'failure', this.#facts.nowMs);
      if (cause.hiddenBy === 'unchecked' && !isOldFailure && wasNeverRead(url.id, pages)) unknownHub ??= cause;
    }
    // A Map's iterator also visits what is added on the way.
    for (const [id, cause] of hidden) hideLinksOf(id, cause);

    const [source] = sourceIssues;
    const unreadSitemap: Unreached | undefined = source && {
      verdict: { reason: 'not-checked', evidence: `it may be in ${source.url}, which could not be read` },
      hiddenBy: source.kind,
      mayStay: true,
    };
    return { hidden, blanket: limit ?? unreadSitemap ?? unknownHub };
  }

  #wasFollowedTo(id: number): boolean {
    const { pages, links } = this.#facts;
    const page = pages.pageOf(id);
    const isNofollowOnly = page?.kind === 'skipped' && page.cause === 'nofollow';
    return page !== undefined && !isNofollowOnly && !links.wasAskedDirectly(id) && !links.isAuditOnly(id);
  }
}
