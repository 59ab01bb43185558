// `--max-time`: a crawl that runs out of time stops, and the next run carries on.
import { SECOND_MS } from '../model/limits.ts';

/** The reason with which a signal stops a run that has used up its time. */
export const OUT_OF_TIME = new Error('out of time');

/**
 * Runs `work` with a signal that also stops it after `seconds`, and then gives undefined. `work` calls `stopClock`
 * before steps that start over in every run, since a budget that stopped those might never let a run finish.
 */
export async function withinBudget<Result>(
  seconds: number | undefined,
  callerSignal: AbortSignal | undefined,
  work: (signal: AbortSignal, stopClock: () => void) => Promise<Result>,
): Promise<Result | undefined> {
  const budget = new AbortController();
  const timer = seconds ? setTimeout(() => budget.abort(OUT_OF_TIME), seconds * SECOND_MS) : undefined;
  const stopClock = (): void => clearTimeout(timer);
  try {
    return await work(callerSignal ? AbortSignal.any([budget.signal, callerSignal]) : budget.signal, stopClock);
  } catch (error) {
    if (error === OUT_OF_TIME) return undefined;
    throw error;
  } finally {
    stopClock();
  }
}
