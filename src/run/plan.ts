import type { CrawlPlan, Scope } from '../crawl/plan.ts';
import type { Reading } from '../crawl/reading.ts';
import { compileContentSelector } from '../parse/content-selector.ts';
import type { VisitSettings } from '../settings/options.ts';
import { parseSeed } from '../url/seed.ts';
import type { Context } from './context.ts';
import { planLocalVisits } from './local-visits.ts';
import { planRequests, withoutLogin } from './requests.ts';

function scopeOf(settings: VisitSettings): Scope {
  const { include, exclude, unlisted, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots } = settings;
  return { include, exclude, unlisted, maxDepth, maxPages, fromSitemap, followNofollow, ignoreRobots };
}

/** Checks what can be checked without a request, and says how the site is to be crawled. */
export async function planCrawl(
  url: string,
  settings: VisitSettings,
  context: Context,
  extras: Omit<Reading, 'site'> = {},
): Promise<CrawlPlan> {
  const { contentSelector, publicUrl, ignoreParam } = settings;
  const typed = parseSeed(url);
  if (contentSelector !== undefined) await compileContentSelector(contentSelector);
  const requests = planRequests(settings, context.env, typed);
  return {
    seed: withoutLogin(typed),
    address: { publicUrl, ignoreParams: ignoreParam },
    reading: { contentSelector, render: settings.render === 'never' ? undefined : settings.render, ...extras },
    scope: scopeOf(settings),
    requests,
    openVisitor:
      settings.queue === undefined
        ? await planLocalVisits(settings, requests, context)
        : await (await import('./queue.ts')).planQueuedVisits(settings.queue, requests),
  };
}
