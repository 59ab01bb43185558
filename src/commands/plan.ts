import { planLocalVisits } from '../crawl/local-visits.ts';
import type { CrawlPlan, Scope } from '../crawl/plan.ts';
import { planRequests, withoutLogin } from '../fetch/request-plan.ts';
import type { Context } from '../model/context.ts';
import { compileContentSelector } from '../page/content-selector.ts';
import type { ParseOptions } from '../page/parse-reply.ts';
import type { VisitSettings } from '../settings/options.ts';
import { parseSeed } from '../url/seed.ts';

function scopeOf(settings: VisitSettings): Scope {
  const { include, exclude, unlisted, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots } = settings;
  return { include, exclude, unlisted, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots };
}

/** Checks what can be checked without a request, and says how the site is to be crawled. */
export async function planCrawl(
  url: string,
  settings: VisitSettings,
  context: Context,
  extras: Omit<ParseOptions, 'site'> = {},
): Promise<CrawlPlan> {
  const { contentSelector, publicUrl, ignoreParam } = settings;
  const typed = parseSeed(url);
  if (contentSelector !== undefined) await compileContentSelector(contentSelector);
  const requests = planRequests(settings, context.env, typed);
  return {
    seed: withoutLogin(typed),
    address: { publicUrl, ignoreParams: ignoreParam },
    parseOptions: { contentSelector, render: settings.render === 'never' ? undefined : settings.render, ...extras },
    scope: scopeOf(settings),
    requests,
    openVisitor:
      settings.queue === undefined
        ? await planLocalVisits(settings, requests, context)
        : await (await import('../cluster/queued-visits.ts')).planQueuedVisits(settings.queue, requests),
  };
}
