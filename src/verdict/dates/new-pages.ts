// Tells a page that is new on the site from one that the last run merely could not see.

import type { UrlFacts } from '../../model/facts.ts';
import { REASONS } from '../../model/reasons.ts';
import type { AcceptedRun, Coverage, IssueCount, IssueKind, RunSettings } from '../../model/record.ts';
import type { SiteFacts, VerdictPolicy } from '../context.ts';

/** Such a gap can hide any part of the site. Smaller ones are told by the way that leads to the page. */
function mayHideAnyPage({ kind, url }: IssueCount, { base, seeds }: RunSettings): boolean {
  return ['max-depth', 'max-pages', 'seed'].includes(kind) || url === base + seeds.at(-1);
}

/** The gaps that matter here, in a form that needs no URL. */
export function gapsThatHideAnyPage({ gaps }: Coverage, run: RunSettings): IssueKind[] {
  const hidesAny = gaps.some((gap) => mayHideAnyPage(gap, run));
  return hidesAny ? ['seed'] : gaps.flatMap(({ kind }) => (kind === 'source-sitemap' ? kind : []));
}

/** The last run knew the URL, and did not read a page there. */
function wasHidden({ previous }: UrlFacts): boolean {
  return (
    previous?.reason !== undefined && REASONS[previous.reason].hidesPage === true && !previous.content?.fingerprint
  );
}

/** The links that its scripts add may have been there all along. */
const isNewlyRendered = ({ page, previous }: UrlFacts): boolean =>
  page?.kind === 'document' &&
  page.rendered?.adds === true &&
  previous?.content?.fingerprint !== undefined &&
  previous.content.fingerprintMethod !== page.fingerprintMethod;

/** A function that says whether a page with no history is new since the last accepted run. */
export function createNewPageTest(
  { site, pages, links, seedChain, hasNewSitemap }: SiteFacts,
  previousRun: AcceptedRun | undefined,
  policy: VerdictPolicy,
): (url: UrlFacts) => boolean {
  if (previousRun?.base !== site.publicBase) return () => false;
  const discoversAlike = previousRun.discovery === policy.discovery;
  const hasSameSeed = previousRun.seeds.includes(pages.pathOf(seedChain[0] ?? 0));
  if (!discoversAlike || !hasSameSeed || previousRun.coverage.gaps.some((gap) => mayHideAnyPage(gap, previousRun)))
    return () => false;
  const sawAllSitemaps = previousRun.coverage.gaps.every(({ kind }) => kind !== 'source-sitemap');

  /** For pages on the way to others: whether the last run read them, or they are new themselves. */
  const isClear = new Map<number, boolean>();

  function hasClearWay(url: UrlFacts): boolean {
    const passed: number[] = [];
    let result: boolean | undefined;
    for (let step: UrlFacts | undefined = url; result === undefined; ) {
      const parent: number | undefined = step && links.parentOf(step.id);
      if (!step || wasHidden(step) || (step !== url && isNewlyRendered(step))) result = false;
      else if (step !== url && step.previous?.missedRuns === 0) result = true;
      else if (parent === undefined) result = sawAllSitemaps && !hasNewSitemap;
      else {
        passed.push(parent);
        result = isClear.get(parent);
        step = pages.factsOf(parent);
      }
    }
    for (const id of passed) isClear.set(id, result);
    return result;
  }

  return (url) => url.oldEntry === undefined && hasClearWay(url);
}
