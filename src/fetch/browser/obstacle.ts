// Nobody asked for rendering by default, so it runs a site's scripts only in Chromium's sandbox.

import { messageOf } from '../../model/errors.ts';
import { type BrowserOptions, findBrowser, hasSandbox, loadDriver } from './launch.ts';

const INSTALL_BROWSER: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

const AS_ROOT = 'Chromium has no sandbox as root, so run as an ordinary user, or add --render auto to do without one.';

const succeeds = (work: () => unknown): Promise<boolean> =>
  Promise.resolve()
    .then(work)
    .then(
      () => true,
      () => false,
    );

/** Undefined when `start` has started a browser in its sandbox. Otherwise the next step, in whole sentences. */
export async function obstacleTo(options: BrowserOptions, start: () => Promise<unknown>): Promise<string | undefined> {
  // A browser that the user named must be there, as with --render auto.
  if (options.executable !== undefined) findBrowser(options);
  const [hasDriver, hasBrowser] = [await succeeds(loadDriver), await succeeds(() => findBrowser(options))];
  const commands = [
    ...(hasDriver ? [] : ['npm install playwright-core']),
    ...(hasBrowser ? [] : [INSTALL_BROWSER[process.platform] ?? 'sudo apt install chromium']),
  ];
  const where = hasDriver ? '' : ' beside sitetrawl, with -g if that is global';
  const steps = [
    ...(commands.length > 0 ? [`To render it, run "${commands.join(' && ')}"${where}.`] : []),
    ...(hasSandbox() ? [] : [AS_ROOT]),
  ];
  return steps.length > 0 ? steps.join(' ') : start().then(() => undefined, messageOf);
}
