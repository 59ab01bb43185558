import type { RequestPlan } from '../crawl/connection.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import { ReadingThreads } from '../crawl/threads/pool.ts';
import { createVisitor } from '../crawl/visit.ts';
import { Browser } from '../fetch/browser/browser.ts';
import type { VisitSettings } from '../settings/options.ts';
import type { Context } from './context.ts';

/** Makes the visits in this process. */
export async function planLocalVisits(
  settings: VisitSettings,
  requests: RequestPlan,
  context: Context,
): Promise<CrawlPlan['openVisitor']> {
  const browserOptions = { executable: settings.browser, env: context.env };
  if (settings.render === 'always') await new Browser(browserOptions).check();

  return async (setup, { client, pacer, signal }) => {
    const tools = { client, waitTurn: () => pacer.waitTurn(), timeoutMs: requests.client.timeoutMs };
    if (!setup.reading.render) {
      const threads = new ReadingThreads(setup.reading);
      return { visit: await createVisitor(setup, { ...tools, threads }), close: () => threads.close() };
    }

    const browser = new Browser(browserOptions);
    // At once, so that a page whose requests the stop has cut off is not taken for a finished one.
    signal.addEventListener('abort', () => void browser.close());
    return { visit: await createVisitor(setup, { ...tools, browser }), close: () => browser.close() };
  };
}
