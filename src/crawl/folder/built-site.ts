// A built folder, made ready to be crawled as its host would serve it.
import { FolderClient } from '../../fetch/folder/folder-client.ts';
import { readHostRules } from '../../fetch/folder/host-rules.ts';
import { type HostName, traitsOf } from '../../fetch/folder/hosts.ts';
import { readSiteFolder, type SiteFolder } from '../../fetch/folder/site-folder.ts';
import { StaticHost } from '../../fetch/folder/static-host.ts';
import { fileAt } from '../../fetch/folder/static-routes.ts';
import type { SiteClient } from '../../fetch/site-client.ts';
import type { Visitor } from '../../model/visit.ts';
import { normaliseEscapes } from '../../url/normalise.ts';
import { isForTools, withFolderFacts } from './not-pages.ts';
import { spellFiles } from './spelling.ts';
import { type Survey, surveyFolder } from './survey.ts';

export interface BuiltSite extends SiteFolder {
  /** Each HTML file that may be a page, with the path to list it under. Both are from the folder's root. */
  pages: Map<string, string>;
  /** What the user should know of the host's rules. */
  warnings: string[];
  notices: string[];
  openClient(origin: string, userAgent: string): SiteClient;
  /** Adds to each visit what only the folder shows. */
  adapt(visit: Visitor): Visitor;
}

export interface FolderOptions {
  staticHost?: HostName;
  /** `if-able` is the default, which the user did not ask for. */
  rendering: 'never' | 'if-able' | 'asked';
  signal?: AbortSignal;
}

/** A fallback is the same shell for every URL, real or not. Only a browser can tell those apart. */
function fallbackOf(folder: SiteFolder, survey: Survey, { staticHost, rendering }: FolderOptions): string | undefined {
  if (staticHost === 'github' || rendering === 'never') return undefined;
  const home = fileAt(folder, '/');
  const hasStaticHome = home !== undefined && survey.get(home)?.kind !== 'shell';
  // Some generators leave a 200.html beside static pages, where it would make a page of each broken link.
  if (folder.files.has('/200.html') && (rendering === 'asked' || !hasStaticHome)) return '/200.html';
  if (home === undefined || hasStaticHome) return undefined;
  if (staticHost === 'cloudflare' && !folder.files.has('/404.html')) return home;
  const isOtherPage = ([file, { kind }]: [string, { kind?: string }]): boolean =>
    file !== home && kind !== 'json' && kind !== 'fragment' && !isForTools(file);
  return [...survey].some(isOtherPage) ? undefined : home;
}

/** `root` is the address at which the folder is published. */
export async function openBuiltSite(path: string, root: URL, options: FolderOptions): Promise<BuiltSite> {
  const { staticHost, signal } = options;
  const folder = readSiteFolder(path);
  const mountPath = normaliseEscapes(root.pathname.slice(0, -1));
  const rules = readHostRules(folder, mountPath, staticHost);
  const survey = await surveyFolder(folder, root, signal);
  const setup = {
    folder,
    mountPath,
    rules,
    traits: traitsOf(staticHost),
    spellings: spellFiles(folder, survey),
    fallback: fallbackOf(folder, survey, options),
  };
  const host = new StaticHost(setup);
  return {
    ...folder,
    pages: new Map([...survey.keys()].flatMap((file) => (isForTools(file) ? [] : [[file, host.pathOf(file)]]))),
    warnings: rules.warnings,
    notices: rules.notices,
    openClient: (origin, userAgent) => new FolderClient(host, setup, origin, userAgent),
    adapt: (visit) => withFolderFacts(visit, host, survey),
  };
}
