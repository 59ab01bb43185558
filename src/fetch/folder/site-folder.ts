// The files of a built site. Requests are looked up in this list, so no URL can name a file outside it.
import {
  closeSync,
  type Dirent,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { describeFileError, usageError } from '../../model/errors.ts';
import { STATIC_INDEX_FILES } from '../../url/index-files.ts';

export interface SiteFolder {
  /** Its real path. */
  root: string;
  /** Each file's path below the root, with forward slashes and a leading one. */
  files: Set<string>;
  /** The symlinks that lead out of the folder, and are not followed. */
  linksOut: string[];
}

/** No deployment serves these. */
const SKIPPED_FOLDERS = new Set(['.git', '.hg', '.svn']);

/** Where a path leads once symlinks are followed, or undefined when nothing is there. */
function targetOf(link: string): { path: string; entry: Stats } | undefined {
  try {
    const path = realpathSync.native(link);
    return { path, entry: statSync(path) };
  } catch {
    return undefined;
  }
}

const holds = ({ root }: SiteFolder, realPath: string): boolean => (realPath + sep).startsWith(root + sep);

export const isInside = (folder: SiteFolder, path: string): boolean => holds(folder, targetOf(path)?.path ?? '');

/** `ancestors` holds the real path of each folder on the way, and ends with that of the folder to list. */
function addFiles(folder: SiteFolder, name: string, ancestors: string[]): void {
  const directory = ancestors.at(-1) ?? folder.root;
  for (const listed of readdirSync(directory, { withFileTypes: true })) {
    const childName = `${name}/${listed.name}`;
    const own = { path: directory + sep + listed.name, entry: listed as Dirent | Stats };
    const child = listed.isSymbolicLink() ? targetOf(own.path) : own;
    if (!child) continue;
    if (!holds(folder, child.path)) folder.linksOut.push(childName);
    else if (child.entry.isFile()) folder.files.add(childName);
    else if (child.entry.isDirectory() && !SKIPPED_FOLDERS.has(listed.name) && !ancestors.includes(child.path))
      addFiles(folder, childName, [...ancestors, child.path]);
  }
}

const EXAMPLE = 'Build the site first, and give the folder that the build writes, such as ./dist or ./public.';

const LANGUAGE = /^[a-z]{2}(?:[-_][a-z]{2,4})?$/i;
const LANGUAGE_FILE = /^\/([^/.]+)(\/[^/]+|\.html)$/;

/** The files directly in a language's folder, or named after it, whose name there matches `ending`. */
const languageFiles = ({ files }: SiteFolder, ending: RegExp): string[] =>
  [...files].filter((file) => {
    const [, language = '', rest = ''] = LANGUAGE_FILE.exec(file) ?? [];
    return LANGUAGE.test(language) && ending.test(rest);
  });

/** The home pages of a site's languages, English first. */
export const languageHomesOf = (folder: SiteFolder): string[] =>
  languageFiles(folder, /^(?:\/index)?\.html?$/).sort(
    (a, b) => Number(b.startsWith('/en')) - Number(a.startsWith('/en')) || (a < b ? -1 : 1),
  );

/** Where a folder's sitemaps are, or would be. Below a base path, a robots.txt that we cannot see may name more. */
export function sitemapsOf(folder: SiteFolder, isBelowPath: boolean): string[] {
  const first = ['/sitemap.xml', '/sitemap-index.xml', '/sitemap_index.xml'].find((file) => folder.files.has(file));
  return [first ?? '/sitemap.xml', ...(isBelowPath ? languageFiles(folder, /^\/sitemap\.xml$/) : [])];
}

/** Whether the entry `name` of the folder `path` can answer for the site's root. */
function servesRoot(path: string, name: string): boolean {
  if ([...STATIC_INDEX_FILES, '200.html', '_redirects'].includes(name)) return true;
  if (name.endsWith('.html')) return LANGUAGE.test(name.slice(0, -'.html'.length));
  return LANGUAGE.test(name) && STATIC_INDEX_FILES.some((index) => existsSync(join(path, name, index)));
}

export function requireHomePage(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw usageError(`There is no folder ${path}. ${EXAMPLE}`);
  if (!found.isDirectory())
    throw usageError(
      `${path} is a file. Give a site's folder, or make a sitemap from a list of URLs with: sitetrawl build FILE`,
    );
  if (!readdirSync(path).some((name) => servesRoot(path, name)))
    throw usageError(
      `${path} has no index.html, nor has a language's folder in it, so it is not the top of a built site. ${EXAMPLE}`,
    );
}

export function readSiteFolder(path: string): SiteFolder {
  try {
    requireHomePage(path);
    const folder: SiteFolder = { root: realpathSync.native(path), files: new Set(), linksOut: [] };
    addFiles(folder, '', [folder.root]);
    return folder;
  } catch (error) {
    const { syscall, path: unreadable = path } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw usageError(`Cannot read ${unreadable}: ${describeFileError(error)}. Correct that, and run again.`);
  }
}

export const fileOnDisk = ({ root }: SiteFolder, name: string): string => join(root, name);

/** Reads without the thread pool, which would take longer than the reading itself. */
export function readStart(folder: SiteFolder, name: string, limitFor: (size: number) => number): Buffer {
  const descriptor = openSync(fileOnDisk(folder, name), 'r');
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(Math.min(size, limitFor(size)));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(descriptor);
  }
}
