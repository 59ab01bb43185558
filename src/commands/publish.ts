// Publishes the sitemap that is in `--out` already.
import { type Context, createReporter, interruptible } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { Delivery } from '../model/result.ts';
import { existingPublication } from '../publish/existing-publication.ts';
import { wantsPublishing } from '../publish/publication.ts';
import { checkPublishing, publish } from '../publish/publish.ts';
import type { PublishSettings } from '../settings/options.ts';
import { withSiteLock } from '../store/site-state.ts';
import { siteFolderOf } from '../store/state-files.ts';
import { seedOf } from '../url/folder-path.ts';
import { warnOfPublicFolders } from './private-folders.ts';

export { checkPublishing };

export interface PublishResult {
  site: string;
  sitemapUrl: string;
  files: string[];
  publishing: Delivery[];
  warnings: string[];
}

export async function publishFiles(
  url: string,
  settings: PublishSettings,
  context: Context,
  only?: string[],
): Promise<PublishResult> {
  const typed = seedOf(url, settings);
  if (!wantsPublishing(settings))
    throw usageError('There is nowhere to publish to. Add --upload URL, or --submit with indexnow, google or bing.');
  await checkPublishing(settings, context);
  const reporter = createReporter(context);
  const folder = siteFolderOf(typed, settings, context.env);
  const work = async (): Promise<PublishResult> => {
    warnOfPublicFolders(settings, folder, reporter);
    const publication = await existingPublication(typed, settings, context, only);
    const { site, sitemapUrl, files } = publication;
    return {
      site,
      sitemapUrl,
      files,
      publishing: await publish(publication, folder, settings, context, reporter),
      warnings: reporter.warnings,
    };
  };
  return interruptible(context, () => withSiteLock(folder, work), 'Stopped. The next run sends what is still pending.');
}
