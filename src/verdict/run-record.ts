// What the site's record keeps of a run.
import { asSitetrawlError, EXIT, exitCodeOf } from '../model/exit-codes.ts';
import type { RunOutcome, RunRecord, RunSettings } from '../model/record.ts';
import type { SiteFacts, VerdictPolicy } from './context.ts';
import type { SiteVerdict } from './decide.ts';

/** `verdict` is absent when the run ended before it had one. */
export function runRecordOf(outcome: RunOutcome, atMs: number, verdict?: SiteVerdict): RunRecord {
  const { listed = 0, added = 0, changed = 0, removed = 0 } = verdict?.counts ?? {};
  return { atMs, outcome, exitCode: EXIT.done, listed, added, changed, removed, coverage: verdict?.coverage };
}

export function failedRunRecordOf(thrown: unknown, atMs: number, verdict?: SiteVerdict): RunRecord {
  const error = asSitetrawlError(thrown);
  let outcome: RunOutcome = 'failed';
  if (error.code === 'held-back') outcome = 'held-back';
  if (error.code === 'interrupted') outcome = 'unfinished';
  return { ...runRecordOf(outcome, atMs, verdict), exitCode: exitCodeOf(error), message: error.message };
}

export const runSettingsOf = (
  { site, pages, seedChain, forbidsMissing }: SiteFacts,
  { maxDepth, maxPages, discovery }: VerdictPolicy,
  { learned }: SiteVerdict,
): RunSettings => ({
  base: site.publicBase,
  seeds: seedChain.map((id) => pages.pathOf(id)),
  maxDepth,
  maxPages,
  discovery,
  ...learned,
  rankedUrls: true,
  forbidsMissing,
});
