// When an alert is closed although its condition may still hold. Pure.
import type { AlertKind, StoredAlert } from '../../model/alert.ts';
import { DAY_MS } from '../../model/limits.ts';

const MAX_OPEN_DAYS = 30;

export interface RunCircumstances {
  nowMs: number;
  ignoredKinds: readonly AlertKind[];
  /** The run has --force, and the last accepted one did not. */
  isNewlyForced: boolean;
  /** The settings that decide which pages are listed have changed. */
  hasNewScope: boolean;
}

/** A change that was meant would otherwise ask for attention for ever. `includesSeed` says that the seed still has the cause. */
export function reasonToClose(
  { kind, raisedMs }: Pick<StoredAlert, 'kind' | 'raisedMs'>,
  includesSeed: boolean,
  { nowMs, ignoredKinds, isNewlyForced, hasNewScope }: RunCircumstances,
): string | undefined {
  if (ignoredKinds.includes(kind)) return 'Alerts of this kind were turned off.';
  // Nobody means these.
  if (kind === 'certificate' || kind === 'failing') return undefined;
  // --force overrules the guard, which has no say in what an engine may see of the listed pages.
  if (isNewlyForced && kind !== 'shut-out') return 'The change was accepted with --force.';
  if (hasNewScope && (kind === 'shrink' || kind === 'growth')) return 'The filters or limits have changed since.';
  if (includesSeed || nowMs - raisedMs < MAX_OPEN_DAYS * DAY_MS) return undefined;
  return `The change has stood for ${MAX_OPEN_DAYS} days, and is taken as meant.`;
}
