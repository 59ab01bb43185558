import { join } from 'node:path';
import { type Context, createReporter } from '../model/context.ts';
import { SitetrawlError } from '../model/errors.ts';
import { withSiteLock, withStore } from '../store/site-state.ts';
import { SITEMAP_STATE } from '../store/state-files.ts';
import { failedRunRecordOf } from '../verdict/run-record.ts';

/** Records a run that failed before its crawl, so that the history and the overview show it. */
export async function recordEarlyFailure(folder: string, cause: SitetrawlError, context: Context): Promise<void> {
  const record = (): Promise<void> =>
    withStore(join(folder, SITEMAP_STATE), createReporter(context), async (store) =>
      store.recordUnaccepted(failedRunRecordOf(cause, Date.now())),
    );
  try {
    await withSiteLock(folder, record);
  } catch (error) {
    // The state is locked or cannot be written. The failure to report is still the run's own.
    if (!(error instanceof SitetrawlError)) throw error;
  }
}
