import type { BuiltSite, FolderOptions } from '../crawl/folder/built-site.ts';
import { planLocalVisits } from '../crawl/local-visits.ts';
import type { CrawlPlan, Scope } from '../crawl/plan.ts';
import type { RequestPlan } from '../fetch/connection.ts';
import { USER_AGENT } from '../fetch/http-client.ts';
import { planRequests, withoutLogin } from '../fetch/request-plan.ts';
import { type Context, interruptible } from '../model/context.ts';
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
  const preview = settings.preview || undefined;
  return { include, exclude, unlisted, keep, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots, preview };
}

/** Reads the folder, and has `requests` answered from it. */
async function openFolder(
  source: string,
  seed: URL,
  requests: RequestPlan,
  { queue, staticHost, render }: VisitSettings,
  context: Context,
): Promise<BuiltSite> {
  if (queue !== undefined) throw usageError('Workers cannot read a folder on this machine. Leave out --queue.');
  const { openBuiltSite } = await import('../crawl/folder/built-site.ts');
  const rendering = render === undefined ? 'if-able' : render === 'never' ? 'never' : 'asked';
  const options: FolderOptions = { staticHost, rendering, signal: context.signal };
  const folder = await interruptible(context, () => openBuiltSite(folderPathOf(source), seed, options), 'Stopped.');
  requests.openClient = (origin) => folder.openClient(origin, requests.client.userAgent ?? USER_AGENT);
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
    folder: isFolderPath(source) ? await openFolder(source, typed, requests, settings, context) : undefined,
    openVisitor:
      settings.queue === undefined
        ? await planLocalVisits(settings, requests, context)
        : await (await import('../cluster/queued-visits.ts')).planQueuedVisits(settings.queue, requests),
  };
}
