// The audit's counts: the whole site, each reason and each depth.

import type { AuditCounts, AuditSummary, PageCounts } from '../model/audit.ts';
import { AUDIENCES, REASONS } from '../model/reasons.ts';
import { counted, formatCount } from '../model/text.ts';
import { type Checks, concerns, type FailedCheck } from '../model/verdict.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import { withoutQuery } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { ReasonTally } from '../verdict/tally.ts';
import type { PageView } from './rule.ts';

export type Totals = Pick<AuditSummary, 'counts' | 'reasons' | 'depths'>;

export const sectionOf = (path: string): string => /^\/[^/]+\//.exec(withoutQuery(path))?.[0] ?? '/';

export function diagnose({ found, indexable, unchecked }: PageCounts): string {
  const rest = unchecked > 0 ? `, ${formatCount(unchecked)} not checked` : '';
  return `${counted(found, 'page')} found, ${formatCount(indexable)} can be indexed, ${formatCount(found - indexable - unchecked)} cannot${rest}`;
}

function targetOf({ page, document }: PageView, site: Site): string | undefined {
  const written = page.kind === 'redirect' ? (page.target ?? page.location) : document?.canonical?.url;
  const own = written?.startsWith(`${site.origin}/`) ? site.parse(written) : undefined;
  return own ? site.publicUrlOf(own) : written || undefined;
}

/** All that speaks against the URL, with either engine, is a rule that does not bind every crawler. */
function isClosedToAnEngineAlone(checks: Checks): boolean {
  const forEngines = checks.filter((check) => concerns(check, 'googlebot') || concerns(check, 'bingbot'));
  const isOwnRule = (check: FailedCheck): boolean =>
    REASONS[check.reason].standing === 'closed' && !AUDIENCES.every((audience) => concerns(check, audience));
  return forEngines.length > 0 && forEngines.every(isOwnRule);
}

/** Counts each URL by its standing, and stores what the reports show of it. */
export class PageTally {
  readonly #tables: AuditTables;
  readonly #site: Site;
  readonly #reasons = new ReasonTally();
  readonly #depths = new Map<number | null, number>();
  readonly #counts: Required<AuditCounts> = {
    found: 0,
    allowed: 0,
    indexable: 0,
    inSitemap: 0,
    unchecked: 0,
    closedToAnEngine: 0,
    closed: 0,
    lost: 0,
    variants: 0,
    wantedLost: 0,
    clicksLost: 0,
  };

  constructor(tables: AuditTables, site: Site) {
    this.#tables = tables;
    this.#site = site;
  }

  add(view: PageView): void {
    const { id, url, name, standing, engines, document, clicks } = view;
    const { reason, evidence } = engines.googlebot;
    this.#tables.note(id, {
      standing,
      section: sectionOf(this.#site.pathOf(url)),
      title: document?.details?.title,
      clicks,
      target: targetOf(view, this.#site),
    });
    if (reason !== null) this.#reasons.add(name, { reason, evidence: evidence ?? '' });
    if (standing === 'variant') this.#counts.variants++;
    else this.#countPage(view, standing);
  }

  finish(hasClicks: boolean): Totals {
    const { clicksLost, ...others } = this.#counts;
    const depths = [...this.#depths].map(([depth, count]) => ({ depth, count }));
    return {
      counts: hasClicks ? this.#counts : others,
      reasons: this.#reasons.list(),
      depths: depths.sort((a, b) => (a.depth ?? Number.MAX_VALUE) - (b.depth ?? Number.MAX_VALUE)),
    };
  }

  #countPage(
    { engines, checks, wanted, published, clicks = 0, depth }: PageView,
    standing: 'indexable' | 'closed' | 'lost' | 'unchecked',
  ): void {
    const counts = this.#counts;
    counts.found++;
    counts[standing]++;
    if (engines.googlebot.reason !== 'blocked-by-robots') counts.allowed++;
    if (isClosedToAnEngineAlone(checks)) counts.closedToAnEngine++;
    if (wanted && (standing === 'closed' || standing === 'lost')) {
      counts.wantedLost++;
      counts.clicksLost += clicks;
    }
    if (standing !== 'indexable') return;
    if (published) counts.inSitemap++;
    this.#depths.set(depth ?? null, (this.#depths.get(depth ?? null) ?? 0) + 1);
  }
}
