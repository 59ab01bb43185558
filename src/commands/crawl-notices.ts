// Notices for a crawl that may not do what its user thinks.
import { resolve } from 'node:path';
import type { AcceptedRun } from '../model/record.ts';
import type { Reporter } from '../model/result.ts';
import type { CrawlSettings } from '../settings/options.ts';

export function hintAtFolder(seed: URL, { include }: CrawlSettings, reporter: Reporter): void {
  const folder = seed.pathname.replace(/[^/]*\.[^/]*$/, '');
  if (folder === '/' || include.length > 0) return;
  reporter.notice(`Links to all of ${seed.origin} are followed. To stay inside ${folder}, add --include ${folder}`);
}

/** A site has one history in a state folder, however many sitemaps are made of it. */
export function hintAtSharedState(lastRun: AcceptedRun | undefined, { out }: CrawlSettings, reporter: Reporter): void {
  const lastOut = lastRun?.out;
  if (lastOut === undefined || lastOut === resolve(out)) return;
  reporter.notice(
    `Changes are counted from this site's last run, which wrote to ${lastOut}. ` +
      'To keep two sitemaps of one site, give each its own --state.',
  );
}
