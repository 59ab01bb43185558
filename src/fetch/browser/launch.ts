// Finds the user's Chromium, and starts it cut off from the network.
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Browser as Chromium } from 'playwright-core';
import { failure, messageOf, usageError } from '../../model/errors.ts';
import { loadOptional } from '../../model/optional.ts';
import { shorten } from '../../model/text.ts';

export interface BrowserOptions {
  /** A path, or a name on PATH. */
  executable?: string;
  env: Record<string, string | undefined>;
}

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
/** Where Chrome's installers put it, away from PATH. */
const USUAL_PLACES: Record<string, string[]> = {
  darwin: ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  win32: ['C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe'],
};
const HOW_TO_GET_ONE =
  'Install Chromium or Chrome ("apt install chromium" on Debian), or name yours with --browser FILE.';
const PRIVATE_VARIABLE = /^(?:SITETRAWL|AWS|GOOGLE)_|_proxy$/i;
const START_TIMEOUT_MS = 60_000;

const DISABLED_FEATURES = [
  // Chrome builds these for every new window, which nearly doubles the cost of a page.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'RenderDocument',
  // This list replaces the driver's own, so it repeats what matters of that.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'OptimizationHints',
  'PaintHolding',
];

const ARGUMENTS = [
  // No host resolves, addresses included, so a request that we do not answer goes nowhere.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--block-new-web-contents',
  '--disable-gpu',
  `--disable-features=${DISABLED_FEATURES.join()}`,
];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findBrowser({ executable, env }: BrowserOptions): string {
  const folders = (env.PATH ?? process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name));
  const candidates =
    executable === undefined
      ? [...NAMES.flatMap(onPath), ...(USUAL_PLACES[process.platform] ?? [])]
      : [...(/[\\/]/.test(executable) ? [] : onPath(executable)), resolve(executable)];
  const found = candidates.find(isProgram);
  if (found) return found;
  const cause = executable === undefined ? 'none is on PATH' : `${executable} is not a program`;
  throw usageError(`Rendering needs a browser, and ${cause}. ${HOW_TO_GET_ONE}`);
}

export const loadDriver = (): Promise<typeof import('playwright-core')> =>
  loadOptional(() => import('playwright-core'), 'playwright-core', 'Rendering');

export async function launch(options: BrowserOptions): Promise<Chromium> {
  const executablePath = findBrowser(options);
  const { chromium } = await loadDriver();
  const variables = Object.entries({ ...process.env, ...options.env });
  try {
    return await chromium.launch({
      executablePath,
      args: ARGUMENTS,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      env: Object.fromEntries(variables.filter(([name]) => !PRIVATE_VARIABLE.test(name))),
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: START_TIMEOUT_MS,
    });
  } catch (error) {
    const message = messageOf(error);
    if (/sandboxing failed|No usable sandbox|Failed to move to new namespace/i.test(message)) {
      throw failure(
        `${executablePath} cannot start its sandbox. Allow unprivileged user namespaces, or install Debian's chromium-sandbox.`,
        error,
      );
    }
    throw failure(
      `${executablePath} did not start (${shorten(message.split('\n', 1)[0] ?? '')}). ${HOW_TO_GET_ONE}`,
      error,
    );
  }
}
