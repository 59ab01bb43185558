import { Browser } from '../fetch/browser/browser.ts';
import type { BrowserOptions } from '../fetch/browser/launch.ts';
import type { RequestPlan } from '../fetch/connection.ts';
import type { Context } from '../model/context.ts';
import type { VisitSettings } from '../settings/options.ts';
import type { CrawlPlan } from './plan.ts';
import { ParserThreads } from './threads/pool.ts';
import { createVisitor } from './visit.ts';

/** Makes the visits in this process. */
export function localVisits(
  requests: RequestPlan,
  browserOptions: BrowserOptions = { env: {} },
): CrawlPlan['openVisitor'] {
  return async (setup, { client, throttle, signal }) => {
    const tools = { client, waitForPermit: () => throttle.waitForPermit(), timeoutMs: requests.client.timeoutMs };
    if (!setup.parseOptions.render) {
      const threads = new ParserThreads(setup.parseOptions);
      return { visit: await createVisitor(setup, { ...tools, threads }), close: () => threads.close() };
    }

    const browser = new Browser(browserOptions);
    // At once, so that a page whose requests the stop has cut off is not taken for a finished one.
    signal.addEventListener('abort', () => void browser.close());
    return { visit: await createVisitor(setup, { ...tools, browser }), close: () => browser.close() };
  };
}

/** Like `localVisits`, once it is known that a run which renders every page has a browser. */
export async function planLocalVisits(
  settings: VisitSettings,
  requests: RequestPlan,
  context: Context,
): Promise<CrawlPlan['openVisitor']> {
  const browserOptions = { executable: settings.browser, env: context.env };
  if (settings.render === 'always') await new Browser(browserOptions).check();
  return localVisits(requests, browserOptions);
}
