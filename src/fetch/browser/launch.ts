// Finds the user's Chromium, and starts it with no access to the network.
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Browser as Chromium } from 'playwright-core';
import { failure, messageOf, usageError } from '../../model/errors.ts';
import { loadOptional } from '../../model/optional.ts';
import { shorten } from '../../model/text.ts';
import { createScratchFolder } from './scratch-folder.ts';

export interface BrowserOptions {
  /** A path, or a name on PATH. */
  executable?: string;
  env: Record<string, string | undefined>;
}

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MACOS_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
/** The variables that name the folders in which Windows installs programs, for one user or for all. */
const WINDOWS_ROOTS = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'];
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

/** Windows ignores the case of a variable's name, and spells PATH as Path. A copy of the environment does not. */
function variableOf(env: BrowserOptions['env'], name: string, isWindows: boolean): string | undefined {
  const key = isWindows ? Object.keys(env).find((each) => each.toUpperCase() === name) : name;
  return env[key ?? name] ?? process.env[name];
}

/** Where Chrome's installers put it, away from PATH. */
function usualPlaces(env: BrowserOptions['env'], platform: string): string[] {
  if (platform === 'darwin') return [MACOS_CHROME];
  const roots = platform === 'win32' ? WINDOWS_ROOTS.flatMap((name) => variableOf(env, name, true) || []) : [];
  return roots.map((root) => join(root, 'Google', 'Chrome', 'Application', 'chrome.exe'));
}

export function findBrowser({ executable, env }: BrowserOptions, platform: string = process.platform): string {
  const isWindows = platform === 'win32';
  const folders = (variableOf(env, 'PATH', isWindows) ?? '').split(delimiter).filter(Boolean);
  const fileOf = (name: string): string => (isWindows && !/\.exe$/i.test(name) ? `${name}.exe` : name);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, fileOf(name)));
  const candidates =
    executable === undefined
      ? [...NAMES.flatMap(onPath), ...usualPlaces(env, platform)]
      : [...(/[\\/]/.test(executable) ? [] : onPath(executable)), resolve(fileOf(executable))];
  const found = candidates.find(isProgram);
  if (found) return found;
  const cause = executable === undefined ? 'none is on PATH' : `${executable} is not a program`;
  throw usageError(`Rendering needs a browser, and ${cause}. ${HOW_TO_GET_ONE}`);
}

export const loadDriver = (): Promise<typeof import('playwright-core')> =>
  loadOptional(() => import('playwright-core'), 'playwright-core', 'Rendering');

/** Chromium refuses to start its sandbox as root. */
export const hasSandbox = (): boolean => process.getuid?.() !== 0;

export interface Launched {
  chromium: Chromium;
  /** Ends the process, and removes its profile. */
  close(): Promise<void>;
}

export async function launch(options: BrowserOptions): Promise<Launched> {
  const executablePath = findBrowser(options);
  const { chromium } = await loadDriver();
  const variables = Object.entries({ ...process.env, ...options.env });
  const scratch = createScratchFolder();
  try {
    // Only this way of starting lets us say where the profile goes. Pages get contexts of their own, and never use it.
    const context = await chromium.launchPersistentContext(join(scratch.path, 'profile'), {
      artifactsDir: join(scratch.path, 'artifacts'),
      executablePath,
      args: ARGUMENTS,
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      env: Object.fromEntries(variables.filter(([name]) => !PRIVATE_VARIABLE.test(name))),
      chromiumSandbox: hasSandbox(),
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: START_TIMEOUT_MS,
    });
    return { chromium: context.browser() as Chromium, close: () => context.close().finally(scratch.remove) };
  } catch (error) {
    await scratch.remove();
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
