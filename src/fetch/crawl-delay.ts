import { SECOND_MS } from '../model/limits.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import { counted } from '../model/text.ts';
import type { Robots } from '../robots/rules.ts';
import type { Throttle } from './throttle.ts';

/** The longest `Crawl-delay` that any search engine honours. */
const MAX_CRAWL_DELAY_SECONDS = 30;

function formatDuration(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function describeCost(seconds: number, pages: number | undefined): string {
  const time = pages
    ? `The ${counted(pages, 'URL')} of the last run will take about ${formatDuration(pages * seconds)}.`
    : `Every 1,000 pages will take ${formatDuration(1000 * seconds)}.`;
  return `${time} If the site is yours, add --ignore-crawl-delay.`;
}

/** Applies the `Crawl-delay` of robots.txt to the throttle, and says what it costs. */
export function obeyCrawlDelay(robots: Robots, throttle: Throttle, reporter: Reporter, expectedPages?: number): void {
  const asked = robots.crawlDelaySeconds(ROBOTS_TOKEN) ?? 0;
  const seconds = Math.min(asked, MAX_CRAWL_DELAY_SECONDS);
  const cost = describeCost(seconds, expectedPages);
  if (asked > seconds)
    reporter.warn(`robots.txt has Crawl-delay: ${asked}. Like Bing, sitetrawl waits ${seconds} s at most. ${cost}`);
  else if (seconds >= 1 && seconds * SECOND_MS > throttle.minGapMs)
    reporter.notice(`robots.txt has Crawl-delay: ${seconds}, so requests go out ${seconds} s apart. ${cost}`);
  throttle.minGapMs = Math.max(throttle.minGapMs, seconds * SECOND_MS);
  throttle.pause(seconds * SECOND_MS);
}
