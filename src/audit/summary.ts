// The audit's counts: the whole site, each depth and each section.
import type { AuditCounts, AuditSummary, Finding, PageCounts, Section } from '../model/audit.ts';
import { counted, formatCount } from '../model/text.ts';
import { pathOf, withoutQuery } from '../url/normalise.ts';
import { noindexBan, robotsBan } from '../verdict/engines.ts';
import { ReasonTally } from '../verdict/tally.ts';
import type { PageView, SiteView } from './rule.ts';

const MAX_SECTIONS = 40;
const UNCHECKED_REASONS = ['not-checked', 'excluded', 'nofollow-only'];

const hasUnknownStatus = ({ url, verdict }: PageView, site: SiteView): boolean =>
  UNCHECKED_REASONS.includes(verdict?.reason ?? '') ||
  (verdict?.reason === 'blocked-by-robots' && !robotsBan(url, site.robots));

const sectionOf = (path: string): string => /^\/[^/]+\//.exec(withoutQuery(path))?.[0] ?? '/';

export function diagnose({ found, indexable, unchecked }: PageCounts): string {
  const rest = unchecked > 0 ? `, ${formatCount(unchecked)} not checked` : '';
  return `${counted(found, 'page')} found, ${formatCount(indexable)} can be indexed, ${formatCount(found - indexable - unchecked)} cannot${rest}`;
}

/** The largest sections. The rest are counted with the pages outside any. */
function largest(sections: Map<string, Section>, root: Section): Section[] {
  const folders = [...sections.values()].filter((section) => section !== root).sort((a, b) => b.found - a.found);
  for (const section of folders.splice(MAX_SECTIONS)) {
    for (const key of ['found', 'indexable', 'unchecked', 'errors', 'warnings'] as const) root[key] += section[key];
  }
  return [root, ...folders].filter(({ found }) => found > 0).sort((a, b) => b.found - a.found);
}

export function summarise(
  site: SiteView,
  findings: Iterable<Finding>,
): Pick<AuditSummary, 'counts' | 'reasons' | 'depths' | 'sections'> {
  const counts: AuditCounts = { found: 0, allowed: 0, indexable: 0, inSitemap: 0, unchecked: 0, closedToAnEngine: 0 };
  const reasons = new ReasonTally();
  const depths = new Map<number | null, number>();
  const emptySection = (path: string): Section => ({
    path,
    found: 0,
    indexable: 0,
    unchecked: 0,
    errors: 0,
    warnings: 0,
  });
  const root = emptySection('/');
  const sections = new Map([['/', root]]);

  for (const view of site.views()) {
    const { url, name, verdict, depth = null, document } = view;
    const path = sectionOf(pathOf(url));
    const section = sections.get(path) ?? emptySection(path);
    sections.set(path, section);
    const standing = verdict ? hasUnknownStatus(view, site) && 'unchecked' : 'indexable';
    for (const tally of [counts, section]) {
      tally.found++;
      if (standing) tally[standing]++;
    }
    if (verdict?.reason !== 'blocked-by-robots') counts.allowed++;
    if (verdict) {
      reasons.add(name, verdict);
      continue;
    }
    depths.set(depth, (depths.get(depth) ?? 0) + 1);
    if (view.published) counts.inSitemap++;
    if (robotsBan(url, site.robots) || noindexBan(document?.directives, site.nowMs)) counts.closedToAnEngine++;
  }

  for (const { url, severity } of findings) {
    // Findings come worst first, so none after this is an error or a warning.
    if (severity === 'info') break;
    (sections.get(sectionOf(url.slice(site.site.publicBase.length))) ?? root)[
      severity === 'error' ? 'errors' : 'warnings'
    ]++;
  }

  return {
    counts,
    reasons: reasons.list(),
    depths: [...depths]
      .map(([depth, count]) => ({ depth, count }))
      .sort((a, b) => (a.depth ?? Number.MAX_VALUE) - (b.depth ?? Number.MAX_VALUE)),
    sections: largest(sections, root),
  };
}
