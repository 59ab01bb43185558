// The files of a built site. Requests are looked up in this list, so no URL can name a file outside it.
import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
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

export function requireHomePage(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw usageError(`There is no folder ${path}. ${EXAMPLE}`);
  if (!found.isDirectory())
    throw usageError(
      `${path} is a file. Give a site's folder, or make a sitemap from a list of URLs with: sitetrawl build FILE`,
    );
  if (!readdirSync(path).some((name) => STATIC_INDEX_FILES.includes(name)))
    throw usageError(`${path} has no index.html, so it is not the top of a built site. ${EXAMPLE}`);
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
