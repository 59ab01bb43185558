import { planLocalVisits } from '../crawl/local-visits.ts';
import type { CrawlPlan, Scope } from '../crawl/plan.ts';
import type { RequestPlan } from '../fetch/connection.ts';
import { readSiteFolder, type SiteFolder } from '../fetch/folder/site-folder.ts';
import { USER_AGENT } from '../fetch/http-client.ts';
import { planRequests, withoutLogin } from '../fetch/request-plan.ts';
import type { Context } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import { compileContentSelector } from '../page/content-selector.ts';
import type { ParseOptions } from '../page/parse-reply.ts';
import type { VisitSettings } from '../settings/options.ts';
import { folderPathOf, isFolderPath, seedOf } from '../url/folder-path.ts';
import { settingsForSource } from './folder-site.ts';

function scopeOf(settings: VisitSettings): Scope {
  const { include, exclude, unlisted, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots } = settings;
  // An unfinished run resumes only under the same scope, and an option that is not set must not change that.
  const keep = settings.keep.length > 0 ? settings.keep : undefined;
  return { include, exclude, unlisted, keep, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots };
}

/** Lists the folder's files, and has `requests` answered from them. */
async function openFolder(
  source: string,
  seed: URL,
  requests: RequestPlan,
  queue: string | undefined,
): Promise<SiteFolder> {
  if (queue !== undefined) throw usageError('Workers cannot read a folder on this machine. Leave out --queue.');
  const { FolderClient } = await import('../fetch/folder/folder-client.ts');
  const folder = readSiteFolder(folderPathOf(source));
  const mountPath = seed.pathname.slice(0, -1);
  requests.openClient = (origin) =>
    new FolderClient(folder, origin, mountPath, requests.client.userAgent ?? USER_AGENT);
  return folder;
}

/** Checks what can be checked without a request, and says how the site is to be crawled. */
export async function planCrawl(
  source: string,
  given: VisitSettings,
  context: Context,
  extras: Omit<ParseOptions, 'site'> = {},
): Promise<CrawlPlan> {
  const typed = seedOf(source, given);
  const settings = settingsForSource(source, given);
  const { contentSelector, publicUrl, ignoreParam } = settings;
  if (contentSelector !== undefined) await compileContentSelector(contentSelector);
  const requests = planRequests(settings, context.env, typed);
  return {
    seed: withoutLogin(typed),
    address: { publicUrl, ignoreParams: ignoreParam },
    parseOptions: {
      contentSelector,
      render: settings.render === 'never' ? undefined : (settings.render ?? 'if-able'),
      ...extras,
    },
    scope: scopeOf(settings),
    requests,
    ignoresCrawlDelay: settings.ignoreCrawlDelay,
    folder: isFolderPath(source) ? await openFolder(source, typed, requests, settings.queue) : undefined,
    openVisitor:
      settings.queue === undefined
        ? await planLocalVisits(settings, requests, context)
        : await (await import('../cluster/queued-visits.ts')).planQueuedVisits(settings.queue, requests),
  };
}
