import type { RequestPlan } from '../crawl/connection.ts';
import type { CrawlPlan } from '../crawl/crawl-site.ts';
import { spreadOverThreads } from '../crawl/threads/spread.ts';
import { createVisitor } from '../crawl/visit.ts';
import type { VisitSettings } from '../settings/options.ts';
import type { Context } from './context.ts';

/** Makes the visits in this process. */
export async function planLocalVisits(
  settings: VisitSettings,
  requests: RequestPlan,
  context: Context,
): Promise<CrawlPlan['openVisitor']> {
  return async (setup, { client, pacer }) => {
    const visit = await createVisitor(setup, {
      client,
      waitTurn: () => pacer.waitTurn(),
      timeoutMs: requests.client.timeoutMs,
    });
    return spreadOverThreads(visit, { reading: setup.reading, client: requests.client });
  };
}
