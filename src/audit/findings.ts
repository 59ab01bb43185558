// Runs the rules, and groups what they find by cause.
import { type Cause, type FixedFinding, SEVERITIES } from '../model/audit.ts';
import { shorten } from '../model/text.ts';
import type { FindingTable } from '../store/finding-table.ts';
import type { AuditRule, Hit, SitemapFile, SiteView } from './rule.ts';
import { RULES } from './rules.ts';

/** A site that words one fault in many ways gets no more headlines than this for a rule. */
const MAX_DETAILS_PER_RULE = 12;
const MAX_EVIDENCE_LENGTH = 2500;

/** Stores every finding, and gives their causes, worst first. */
export function findFaults(site: SiteView, table: FindingTable, hasEarlierAudit: boolean): Cause[] {
  const causes = new Map<string, Cause>();
  const details = new Map(RULES.map((rule) => [rule, new Set<string>()]));

  const record = (rule: AuditRule, url: string, hit: Hit): void => {
    const known = details.get(rule) ?? new Set();
    if (hit.cause && known.size < MAX_DETAILS_PER_RULE) known.add(hit.cause);
    const detail = !hit.cause ? '' : known.has(hit.cause) ? hit.cause : 'other cases';
    const { severity = rule.severity, fix = rule.fix } = hit;
    const evidence =
      hit.evidence.length > MAX_EVIDENCE_LENGTH ? shorten(hit.evidence, MAX_EVIDENCE_LENGTH) : hit.evidence;
    const key = [rule.id, severity, detail, hit.fix].join('\n');
    const cause = causes.get(key) ?? {
      id: causes.size + 1,
      rule: rule.id,
      severity,
      title: rule.title,
      detail,
      fix,
      count: 0,
      newCount: 0,
      example: url,
      evidence,
    };
    causes.set(key, cause);
    const isNew = hasEarlierAudit && !table.wasKnown(rule.id, url);
    cause.count++;
    if (isNew) cause.newCount++;
    table.add({ cause: cause.id, rule: rule.id, severity, url, evidence, isNew });
  };

  const rules = RULES.filter((rule) => rule.applies?.(site) ?? true);
  for (const view of site.views()) {
    for (const rule of rules) {
      const hit = rule.checkPage?.(view, site);
      if (hit) record(rule, view.name, hit);
    }
  }
  for (const rule of rules) for (const hit of rule.checkSite?.(site) ?? []) record(rule, hit.url, hit);

  const rank = ({ severity }: Cause): number => SEVERITIES.indexOf(severity);
  return [...causes.values()].sort((a, b) => rank(a) - rank(b) || b.count - a.count || a.id - b.id);
}

const gaveAnAnswer = ({ fault }: SitemapFile): boolean => !fault || fault.isMissing;

/** Whether this audit would have raised an earlier finding again, had it still been true. */
export function wasLookedAt({ rule: id, url }: FixedFinding, site: SiteView): boolean {
  const rule = RULES.find((each) => each.id === id);
  if (rule?.applies?.(site) === false) return false;
  const file = site.sitemaps.find((each) => each.url === url);
  if (file) return gaveAnAnswer(file);
  if (rule?.needsSitemaps && !site.sitemaps.every(gaveAnAnswer)) return false;

  const pageUrl = site.site.fromPublic(url);
  const view = pageUrl && site.viewAt(pageUrl);
  if (!view) return site.sawAllLinks;
  if (view.page.kind === 'skipped' && !rule?.needsNoFetch) return false;
  return view.verdict?.reason !== 'not-checked' && view.verdict?.reason !== 'excluded';
}
