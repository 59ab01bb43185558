// Why a run did not come across a URL that an earlier run or the old sitemap knew.
import type { IssueKind } from '../model/record.ts';
import type { Verdict } from '../model/verdict.ts';
import type { SiteFacts, VerdictPolicy } from './context.ts';
import { mayHideLinks } from './coverage.ts';
import { type Issue, issuesOf } from './crawl-issues.ts';

export interface Unreached {
  verdict: Verdict;
  /** The kind of gap that hid it. Absent when the links to it have gone. */
  hiddenBy?: IssueKind;
}

const UNLINKED: Unreached = { verdict: { reason: 'unlinked', evidence: 'no followed link leads to it' } };
const UNREADABLE: IssueKind[] = ['blocked-for-us', 'unchecked', 'truncated', 'shell'];

const excludedBy = ({ kind, evidence }: Issue): Unreached => ({
  verdict: { reason: 'excluded', evidence },
  hiddenBy: kind,
});

function behind(gap: Issue, url: string): Unreached {
  if (!UNREADABLE.includes(gap.kind))
    return excludedBy({ kind: gap.kind, evidence: `reached only through a page that is left out (${gap.evidence})` });
  const evidence = `reached only through ${url}, whose links could not be read (${gap.evidence})`;
  return { verdict: { reason: 'not-checked', evidence }, hiddenBy: gap.kind };
}

interface Gaps {
  /** The URLs that the last accepted run reached through a page whose links this run could not follow. */
  hidden: Map<number, Unreached>;
  firstOfKind: Map<IssueKind, Issue>;
}

function findGaps({ site, robots, pages }: SiteFacts): Gaps {
  const hidden = new Map<number, Unreached>();
  const firstOfKind = new Map<IssueKind, Issue>();
  const hideLinksOf = (id: number, cause: Unreached): void => {
    for (const target of pages.previousLinksOf(id)) {
      if (!hidden.has(target) && !pages.pageOf(target)) hidden.set(target, cause);
    }
  };
  for (const { id, path, page } of pages.all()) {
    const gap = page && issuesOf(site.at(path), page, robots).find(mayHideLinks);
    if (!gap) continue;
    if (!firstOfKind.has(gap.kind)) firstOfKind.set(gap.kind, gap);
    hideLinksOf(id, behind(gap, site.publicBase + path));
  }
  // A Map's iterator also visits what is added on the way.
  for (const [id, cause] of hidden) hideLinksOf(id, cause);
  return { hidden, firstOfKind };
}

/**
 * A function that explains an unreached URL. `blanketLimits` are limits to blame when nothing else explains it:
 * with no stored links, nothing shows which pages lay behind a new limit.
 */
export function createUnreachedExplainer(
  facts: SiteFacts,
  { filters }: VerdictPolicy,
  blanketLimits: IssueKind[],
): (id: number, path: string) => Unreached {
  const { site } = facts;
  // Found on first need, since it takes a pass over the site and most runs reach every URL.
  let gaps: Gaps | undefined;
  return (id, path) => {
    const filter = filters.reasonNotToList(path);
    if (filter !== undefined) return excludedBy({ kind: 'filter', evidence: filter });
    if (site.parse(site.at(path)) !== site.at(path))
      return excludedBy({ kind: 'filter', evidence: 'has a parameter named by --ignore-param' });

    gaps ??= findGaps(facts);
    const { hidden, firstOfKind } = gaps;
    const [limit] = blanketLimits.flatMap((kind) => firstOfKind.get(kind) ?? []);
    return hidden.get(id) ?? (limit ? excludedBy(limit) : UNLINKED);
  };
}
