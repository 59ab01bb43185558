// `--max-time`: a crawl that runs out of time stops, and the next run carries on.
import { SECOND_MS } from '../model/limits.ts';

/** The reason with which a signal stops a run that has used up its time. */
export const OUT_OF_TIME = new Error('out of time');

export interface Clock {
  stop(): void;
  /** Goes on with the time that was left. */
  start(): void;
}

/**
 * Runs `work` with a signal that also stops it after `seconds`, and then gives undefined. `work` stops the clock
 * for steps that start over in every run, since a budget that stopped those might never let a run finish.
 */
export async function withinBudget<Result>(
  seconds: number | undefined,
  callerSignal: AbortSignal | undefined,
  work: (signal: AbortSignal, clock: Clock) => Promise<Result>,
): Promise<Result | undefined> {
  const budget = new AbortController();
  let leftMs = (seconds ?? 0) * SECOND_MS;
  let running: { timer: NodeJS.Timeout; sinceMs: number } | undefined;
  const clock: Clock = {
    start() {
      if (seconds)
        running ??= { timer: setTimeout(() => budget.abort(OUT_OF_TIME), leftMs), sinceMs: performance.now() };
    },
    stop() {
      if (!running) return;
      clearTimeout(running.timer);
      leftMs = Math.max(0, leftMs - (performance.now() - running.sinceMs));
      running = undefined;
    },
  };
  clock.start();
  try {
    return await work(callerSignal ? AbortSignal.any([budget.signal, callerSignal]) : budget.signal, clock);
  } catch (error) {
    if (error === OUT_OF_TIME) return undefined;
    throw error;
  } finally {
    clock.stop();
  }
}
