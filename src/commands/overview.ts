// `sitetrawl overview`, and the overview that `run` and `schedule` keep. It is made from the records alone.
import { type Context, createReporter, type Environment } from '../model/context.ts';
import { messageOf } from '../model/errors.ts';
import type { SiteOverview } from '../model/overview.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';
import { warnOfPublicFolders } from './private-folders.ts';

/** For an overview that is written without a run. A site's run gives this warning itself. */
export function warnOfPublicOverview(configured: ConfiguredSite[], context: Context): void {
  const reporter = createReporter(context);
  for (const { url, settings } of configured)
    warnOfPublicFolders(settings, siteFolderOf(seedOf(url, settings), settings, context.env), reporter);
}

export async function writeOverviewOf(
  configured: ConfiguredSite[],
  folder: string,
  env: Environment,
): Promise<{ file: string; sites: SiteOverview[] }> {
  const { readOverviews } = await import('../monitor/site-overview.ts');
  const { writeOverview } = await import('../report/overview/write-overview.ts');
  const nowMs = Date.now();
  const sites = readOverviews(configured, env, nowMs);
  return { file: await writeOverview(sites, nowMs, folder), sites };
}

/** A function that writes the overview anew, one call at a time. A failure only warns, since the sitemaps are in place. */
export function createOverviewKeeper(
  folder: string | undefined,
  sites: ConfiguredSite[],
  context: Context,
): () => Promise<void> {
  let latest = Promise.resolve();
  const write = async (): Promise<void> => {
    if (folder === undefined || sites.every(({ settings }) => settings.dryRun)) return;
    try {
      await writeOverviewOf(sites, folder, context.env);
    } catch (error) {
      createReporter(context).warn(`The overview was not written. ${messageOf(error)}`);
    }
  };
  return () => {
    latest = latest.then(write);
    return latest;
  };
}
