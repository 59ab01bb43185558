import type { CrawlPlan } from '../crawl/plan.ts';
import type { RequestPlan } from '../fetch/connection.ts';
import { openQueuedVisitor } from './coordinator.ts';
import { loadQueuePackages } from './redis-connection.ts';

/** Sends the visits to workers. Of the site's login and headers, only the names are sent. */
export async function planQueuedVisits(queueUrl: string, { client }: RequestPlan): Promise<CrawlPlan['openVisitor']> {
  await loadQueuePackages();
  const { timeoutMs, userAgent, insecure, siteHeaders } = client;
  const site = { timeoutMs, userAgent, insecure, headerNames: Object.keys(siteHeaders) };
  const queue = { url: queueUrl, ca: client.ca };
  return (setup, connection, reporter) => openQueuedVisitor(queue, { ...site, setup }, connection, reporter);
}
