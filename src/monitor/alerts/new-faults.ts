// Counts the night's new faults by the kind of alert that they belong to, in flat memory. Pure.
import type { AlertKind, PageFault } from '../../model/alert.ts';
import { ENGINES } from '../../model/evidence.ts';
import type { Faults } from './page-faults.ts';

export const FAULTS_BY_KIND = {
  'shut-out': ENGINES,
  noindex: ['noindex'],
  blocked: ['blocked'],
  'non-canonical': ['non-canonical'],
} as const satisfies Partial<Record<AlertKind, readonly PageFault[]>>;

export type PageAlertKind = keyof typeof FAULTS_BY_KIND;

export const PAGE_ALERT_KINDS = Object.keys(FAULTS_BY_KIND) as PageAlertKind[];

/** Each page's canonical is a cause of its own, so there can be as many causes as pages. */
const MAX_CAUSES = 100;

/** The pages that newly have one kind of fault. */
export interface FaultGroup {
  kind: PageAlertKind;
  count: number;
  includesSeed: boolean;
  faults: Set<PageFault>;
  /** How many pages have each line, tag or header. */
  causes: Map<string, number>;
}

/** An engine is named beside its line only where the two engines have different ones. */
function causeOf(faults: [PageFault, string][]): string {
  const [first, second] = faults;
  if (!second || first?.[1] === second[1]) return first?.[1] ?? '';
  return faults.map(([engine, evidence]) => `${engine}: ${evidence}`).join('; ');
}

export class NewFaults {
  readonly #groups = new Map<PageAlertKind, FaultGroup>();

  addPage(faults: Faults, isSeed: boolean): void {
    for (const kind of PAGE_ALERT_KINDS) {
      const faultsOfKind: readonly PageFault[] = FAULTS_BY_KIND[kind];
      const found = [...faults].filter(([fault]) => faultsOfKind.includes(fault));
      if (found.length === 0) continue;
      const group = this.#groupOf(kind);
      group.count++;
      group.includesSeed ||= isSeed;
      for (const [fault] of found) group.faults.add(fault);
      const cause = causeOf(found);
      const pages = group.causes.get(cause) ?? 0;
      if (pages > 0 || group.causes.size < MAX_CAUSES) group.causes.set(cause, pages + 1);
    }
  }

  groups(): FaultGroup[] {
    return PAGE_ALERT_KINDS.flatMap((kind) => this.#groups.get(kind) ?? []);
  }

  #groupOf(kind: PageAlertKind): FaultGroup {
    const group = this.#groups.get(kind) ?? {
      kind,
      count: 0,
      includesSeed: false,
      faults: new Set(),
      causes: new Map(),
    };
    this.#groups.set(kind, group);
    return group;
  }
}
