// What a release would take out of search.
import { REASONS } from '../../model/reasons.ts';
import { formatCount } from '../../model/text.ts';
import { stemOf } from '../../url/shapes.ts';
import type { BaselinePages } from '../changes/lost-pages.ts';
import type { AuditRule, Hit, PageView, SiteView } from '../rule.ts';
import { isSentHome } from '../sent-home.ts';
import { MARK } from '../url-index.ts';

/** A few pages may be merged into one. From this many on, it stands in for none of them. */
const MIN_FUNNELLED = 5;

const slugOf = (url: string): string | undefined => stemOf(url).split('/').at(-1);

/** Why the indexable page that a URL leads to is no equivalent of it, if it is none. */
function unlikenessOf(view: PageView, end: PageView, site: SiteView, baseline: BaselinePages): string | undefined {
  const [from, to] = [site.site.pathOf(view.url), site.site.pathOf(end.url)];
  if (isSentHome(from, to, site.basePath, end.id === baseline.homeId)) return 'the home page';
  if (site.index.has(view.id, MARK.mismatched)) return 'a page with other content';
  const isFunnelled = baseline.arrivalsAt(end.id) >= MIN_FUNNELLED && slugOf(from) !== slugOf(to);
  return isFunnelled ? `one page for ${formatCount(baseline.arrivalsAt(end.id))} former ones` : undefined;
}

function lossOf(view: PageView, site: SiteView, baseline: BaselinePages): Hit | undefined {
  const { reason, evidence } = view.engines.googlebot;
  const end = site.viewById(site.index.endOf(view.id));
  const { reason: endReason, evidence: endEvidence } = end.engines.googlebot;
  // Nothing is known against a URL that was not asked for or gave no answer.
  if (reason === null || (endReason !== null && REASONS[endReason].standing === 'unchecked')) return undefined;
  // A page may move to another site.
  if (endReason === 'redirect' && end.standing === 'variant') return undefined;
  const own = `it is now ${REASONS[reason].phrase}: ${evidence}`;
  if (end.id === view.id) return { cause: REASONS[reason].label.toLowerCase(), evidence: own };
  if (endReason !== null)
    return {
      cause: 'leads to no page that can be indexed',
      evidence: `${own}; ${end.name} is ${REASONS[endReason].phrase}: ${endEvidence}`,
    };
  const unlikeness = unlikenessOf(view, end, site, baseline);
  return unlikeness ? { cause: 'leads to another page', evidence: `${own}; ${end.name} is ${unlikeness}` } : undefined;
}

const pageLost: AuditRule = {
  id: 'page-lost',
  severity: 'error',
  title: 'Pages that have left search since the baseline',
  when: `A page that Google could index at the baseline now cannot be, and leads to no equivalent page. The home page is none, nor is one that ${MIN_FUNNELLED} or more pages lead to`,
  fix: 'Restore each page, or redirect it to the one that replaced it. If the loss is meant, add --ignore page-lost:/its/path, or save a fresh baseline.',
  keepsPageOut: true,
  couldJudge: (view) => view?.standing !== 'variant' || view.page.kind === 'redirect',
  checkPage(view, site) {
    const { baseline } = site;
    if (!baseline?.has(view.id) || view.standing === 'indexable') return undefined;
    const hit = site.index.has(site.index.endOf(view.id), MARK.known) ? lossOf(view, site, baseline) : undefined;
    return hit && { ...hit, isWanted: true };
  },
};

export const BASELINE_RULES = [pageLost];
