// An entry, a date or a link changes only on the site's own word about that page. Everything else is doubt.
import { MAX_DOUBT_MS } from './limits.ts';

/**
 * - `failure`: the page was asked for and failed, while the site answered others.
 * - `suspect`: it answered, but not as the page that it was.
 * - `outage`: it was not asked for, or nothing else answered either.
 * - `hidden`: it answers, but the links to it could not be followed.
 */
export type DoubtCause = 'failure' | 'suspect' | 'outage' | 'hidden';

export interface Doubt {
  /** Since when it has had this cause. */
  sinceMs: number;
  cause: DoubtCause;
  /** In how many runs it gave a suspect answer that no other page gave. */
  loneRuns?: number;
  /** The path of the page behind which it lies, when that one's links could not be followed. */
  hub?: string;
}

/** Whether a doubt of this cause has lasted so long that it is the page's state, and no longer a bad night. */
export const hasLasted = (doubt: Doubt | undefined, cause: DoubtCause, nowMs: number): boolean =>
  doubt?.cause === cause && nowMs - doubt.sinceMs > MAX_DOUBT_MS;
