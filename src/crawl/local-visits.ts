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
    const threads = new ParserThreads(setup.parseOptions);
    const browser = new Browser(browserOptions);
    // At once, so that a page whose requests the stop has cut off is not taken for a finished one.
    signal.addEventListener('abort', () => void browser.close());
    const close = async (): Promise<void> => void (await Promise.all([threads.close(), browser.close()]));
    return { visit: await createVisitor(setup, { ...tools, threads, browser }), close };
  };
}

/** Like `localVisits`, once it is known that a run which is sure to render has a browser. */
export async function planLocalVisits(
  settings: VisitSettings,
  requests: RequestPlan,
  context: Context,
): Promise<CrawlPlan['openVisitor']> {
  const browserOptions = { executable: settings.browser, env: context.env };
  if (settings.render === 'always' || settings.render === 'adaptive') await new Browser(browserOptions).check();
  return localVisits(requests, browserOptions);
}
