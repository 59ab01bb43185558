// A run's outcome and its changes in a few words, as tables show them.
import { EXIT } from '../model/exit-codes.ts';
import type { Change, RunOutcome } from '../model/record.ts';
import type { SiteRun } from '../model/result.ts';
import { formatCount } from '../model/text.ts';

const LABELS: Record<RunOutcome, string> = {
  accepted: 'ok',
  'held-back': 'held back',
  failed: 'failed',
  unfinished: 'unfinished',
};

export const outcomeLabel = (outcome: RunOutcome, exitCode: number): string =>
  exitCode === EXIT.unpublished ? 'not published' : LABELS[outcome];

export function outcomeOf({ result, error }: SiteRun): RunOutcome {
  // Only a run that used up its --max-time ends without an error and lists nothing.
  if (!error) return result.listed === 0 ? 'unfinished' : 'accepted';
  if (error.code === 'interrupted') return 'unfinished';
  return error.code === 'held-back' ? 'held-back' : 'failed';
}

/** Such as `2 added, 1 removed`. */
export function describeChanges(counts: Record<Change, number>): string {
  const changes = (['added', 'changed', 'removed'] as const).filter((change) => counts[change] > 0);
  return changes.map((change) => `${formatCount(counts[change])} ${change}`).join(', ') || 'none';
}
