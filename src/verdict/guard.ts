// The shrink guard: a run that loses much of the sitemap is more often an accident than a decision.

import { isUnchecked } from '../model/answers.ts';
import { keepsContent } from '../model/blocks.ts';
import type { PageFacts, UrlFacts } from '../model/facts.ts';
import { DEFAULT_MAX_DEPTH, DEFAULT_MAX_PAGES } from '../model/limits.ts';
import type { PageUrl } from '../model/page.ts';
import type { AcceptedRun, IssueKind, VerdictRow } from '../model/record.ts';
import type { LeftOut } from '../model/result.ts';
import { type Verdict, verdictFor } from '../model/verdict.ts';
import { hazardOf } from '../url/actions.ts';
import { pageLookupOf, type SiteFacts, type VerdictPolicy } from './context.ts';
import { ReasonTally } from './tally.ts';

const MIN_URLS = 5;
const MAX_SHARE = 0.2;
/** A small site is guarded against losing most of its URLs. */
const MIN_URLS_IF_MOST = 3;

/** Why the guard holds a run back. */
export type Hold =
  | { cause: 'shrink'; baseline: number; notDue: number; lost: number; groups: LeftOut[] }
  | { cause: 'unknown-hub'; baseline: number; hidden: number; evidence: string }
  | { cause: 'replaced'; baseline: number; count: number; seed: string; evidence: string }
  | { cause: 'same-content'; count: number; example: string };

export const isTooMany = (count: number, share: number): boolean =>
  (count >= MIN_URLS && share > MAX_SHARE) || (count >= MIN_URLS_IF_MOST && share > 0.5);

/** The limits that the user has newly set or lowered. What they keep out is the user's choice. */
export function tightenedLimits(policy: VerdictPolicy, previousRun: AcceptedRun | undefined): IssueKind[] {
  const limits: IssueKind[] = [];
  if (policy.maxDepth < (previousRun?.maxDepth ?? DEFAULT_MAX_DEPTH)) limits.push('max-depth');
  if (policy.maxPages < (previousRun?.maxPages ?? DEFAULT_MAX_PAGES)) limits.push('max-pages');
  return limits;
}

/** An action link that an earlier release listed was never a page. A URL that only has a token may be one. */
function wasListedByMistake({ path, page, previous }: UrlFacts): boolean {
  const isWithheld = page?.kind === 'skipped' && page.cause === 'action';
  return isWithheld && previous?.listed === true && hazardOf(path)?.param === undefined;
}

/**
 * Whether a URL leaves for what it has been all along: a view of a page that stays, a form, or an empty page. One that
 * has only now become such, as when every page turns into one notice or a sign-in form, is a loss.
 */
export function leavesAsCopy(url: UrlFacts, { reason }: Verdict, facts: SiteFacts): boolean {
  const { page, previous, blockChange } = url;
  if (page?.kind !== 'document') return wasListedByMistake(url);
  const isReadAlike = page.fingerprintMethod === previous?.content?.fingerprintMethod;
  if (blockChange && isReadAlike && !keepsContent(blockChange.before, blockChange.after)) return false;
  if (reason === 'non-canonical') {
    const target = page.canonical?.onSite ? pageLookupOf(facts)(page.canonical.url as PageUrl) : undefined;
    return previous?.content !== undefined && target?.kind === 'document' && target.fingerprint === page.fingerprint;
  }
  // With no state, nothing shows what it was. A site that is down gives every URL the seed's title.
  if (!previous?.content)
    return reason === 'duplicate' && page.title !== facts.pages.lastDocumentOf(facts.seedChain.at(-1) ?? 0)?.title;
  return reason === 'duplicate' || reason === 'utility' || reason === 'excluded' || reason === 'not-found';
}

/** The fingerprint that a listed page had, if it has another now. */
function replacedFingerprintOf({ page, previous }: UrlFacts): string | undefined {
  const content = previous?.listed ? previous.content : undefined;
  if (page?.kind !== 'document' || page.fingerprintMethod !== content?.fingerprintMethod) return undefined;
  return page.fingerprint === content?.fingerprint ? undefined : content?.fingerprint;
}

/** The largest group of once different, listed pages that now have the same content. */
function largestMerger(pages: PageFacts): { count: number; path: string } {
  let largest = { count: 0, path: '' };
  for (const ids of pages.groupsWithSameContent()) {
    const fingerprints = new Set<string>();
    let firstPath: string | undefined;
    for (const id of ids) {
      const facts = pages.factsOf(id);
      const fingerprint = facts && replacedFingerprintOf(facts);
      if (!facts || fingerprint === undefined) continue;
      fingerprints.add(fingerprint);
      if (firstPath === undefined || facts.path < firstPath) firstPath = facts.path;
    }
    if (fingerprints.size > largest.count) largest = { count: fingerprints.size, path: firstPath ?? '' };
  }
  return largest;
}

/** Takes in each URL's verdict, and then says whether the run must be held back. */
export class ShrinkGuard {
  readonly #facts: SiteFacts;
  readonly #lost = new ReasonTally();
  #baseline = 0;
  /** Of the baseline: the URLs that were not due, and the lost ones that a missing link or a rule accounts for. */
  #notDue = 0;
  #lostUnasked = 0;
  #checkedBefore = 0;
  #withNewContent = 0;
  #inDoubt = 0;
  /** The old sitemap's URLs that no link led to while a page was down, and that no state knows anything of. */
  readonly #hidden = { count: 0, evidence: '' };

  constructor(facts: SiteFacts) {
    this.#facts = facts;
  }

  /** `isChosen` says that the URL is no loss: the user's own filter or limit leaves it out, or it was only a copy. */
  add(url: UrlFacts, { listed, checks, missedRuns }: VerdictRow, isChosen: boolean): void {
    const { site, pages } = this.#facts;
    if (url.previous?.listed && !url.wasNotDue) this.#checkedBefore++;
    if (listed && replacedFingerprintOf(url) !== undefined) this.#withNewContent++;

    // A container or a CI job starts with an empty --out, while the last accepted run's sitemap is still being served.
    const isInBaseline =
      pages.hasOldEntries && !this.#facts.isOldSitemapFromBuild ? url.oldEntry !== undefined : url.previous?.listed;
    if (!isInBaseline) return;
    this.#baseline++;
    if (url.wasNotDue) this.#notDue++;
    if (url.page && isUnchecked(url.page)) this.#inDoubt++;
    const verdict = verdictFor(checks, 'sitemap');
    if (listed || !verdict || isChosen) return;
    this.#lost.add(site.publicBase + url.path, verdict);
    if (missedRuns > 0 || url.page?.kind === 'skipped') this.#lostUnasked++;
  }

  addHidden({ previous }: UrlFacts, evidence: string): void {
    if (previous || this.#facts.isOldSitemapFromBuild) return;
    this.#hidden.count++;
    this.#hidden.evidence = evidence;
  }

  /** The whole site is behind one notice when its seed is, and many of its pages give no answer of their own. */
  #replacedSite(): Hold | undefined {
    const { site, pages, seedChain } = this.#facts;
    const id = seedChain.at(-1) ?? 0;
    const page = pages.pageOf(id);
    const count = this.#inDoubt;
    if (page?.kind !== 'failure' || !isTooMany(count, count / (this.#baseline - this.#notDue))) return undefined;
    const seed = site.publicBase + pages.pathOf(id);
    return { cause: 'replaced', baseline: this.#baseline, count, seed, evidence: page.message };
  }

  decide(): Hold | undefined {
    const replaced = this.#replacedSite();
    if (replaced) return replaced;
    const lost = this.#lost.total;
    // The pages that were not due are taken to have failed as often as those that were asked for.
    const failed = lost - this.#lostUnasked;
    const checked = Math.max(1, this.#baseline - this.#notDue - this.#lostUnasked);
    if (isTooMany(lost, (lost + (failed / checked) * this.#notDue) / this.#baseline))
      return { cause: 'shrink', baseline: this.#baseline, notDue: this.#notDue, lost, groups: this.#lost.list() };
    // Such a run has not seen how much of the site is linked, so it must not become the start of the site's history.
    const { count: hidden, evidence } = this.#hidden;
    if (isTooMany(hidden, hidden / this.#baseline))
      return { cause: 'unknown-hub', baseline: this.#baseline, hidden, evidence };
    if (!isTooMany(this.#withNewContent, this.#withNewContent / this.#checkedBefore)) return undefined;
    const { count, path } = largestMerger(this.#facts.pages);
    if (!isTooMany(count, count / this.#checkedBefore)) return undefined;
    return { cause: 'same-content', count, example: this.#facts.site.publicBase + path };
  }
}
