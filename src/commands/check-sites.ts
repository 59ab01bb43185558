// Checks every entry of a config file before the first request.
import { requireHomePage } from '../fetch/folder/site-folder.ts';
import type { Context } from '../model/context.ts';
import { messageOf, SitetrawlError, usageError } from '../model/errors.ts';
import { requireOwnFolders, withOwnHistories } from '../monitor/many-sites.ts';
import type { ConfiguredSite } from '../settings/config.ts';
import { folderPathOf, isFolderPath } from '../url/folder-path.ts';
import { checkAndPlan, checkPublishingOf } from './crawl.ts';

/** Gives the error of `check` with the entry's place before it. */
async function errorIn({ place }: ConfiguredSite, check: Promise<unknown>): Promise<SitetrawlError | undefined> {
  try {
    await check;
    return undefined;
  } catch (error) {
    if (!(error instanceof SitetrawlError)) throw error;
    return usageError(`${place}: ${error.message}`);
  }
}

/** A folder is missing after a failed build, and may be back by the next run. So each run asks again. */
export function folderErrorOf({ url, place }: ConfiguredSite): SitetrawlError | undefined {
  try {
    if (isFolderPath(url)) requireHomePage(folderPathOf(url));
    return undefined;
  } catch (error) {
    return usageError(`${place}: ${messageOf(error)}`);
  }
}

/** A mistake in the file stops every site. A missing or unusable secret becomes only its own site's `setupError`. */
export async function checkSites(sites: ConfiguredSite[], context: Context): Promise<ConfiguredSite[]> {
  const checked: ConfiguredSite[] = [];
  for (const site of sites) {
    const setupError = site.setupError ?? (await errorIn(site, checkPublishingOf(site.settings, context)));
    // A browser may be missing tonight and back tomorrow, so each run of its site looks for it.
    const settings = { ...site.settings, render: 'never' } as const;
    const mistake =
      !setupError && !folderErrorOf(site) && (await errorIn(site, checkAndPlan(site.url, settings, context)));
    if (mistake) throw mistake;
    checked.push({ ...site, setupError });
  }
  requireOwnFolders(checked);
  return withOwnHistories(checked, context.env);
}
