// Which file a static host gives for a path, and which paths give a file.
import { STATIC_INDEX_FILES, withoutStaticIndexFile } from '../../url/index-files.ts';
import type { SiteFolder } from './site-folder.ts';

export type Route = { file: string } | 'add-slash' | 'missing';

/** Hosts send this file, with status 404, for every path that they lack. */
const ERROR_PAGE = /^\/404(?:\/index)?\.html$/;

/** `path` is decoded, has no query, and starts at the folder's root. */
export function routeOf({ files }: SiteFolder, path: string): Route {
  const isFolder = path.endsWith('/');
  const candidates = isFolder ? STATIC_INDEX_FILES.map((index) => path + index) : [path, `${path}.html`];
  const file = candidates.find((candidate) => files.has(candidate));
  if (file !== undefined) return ERROR_PAGE.test(file) ? 'missing' : { file };
  return !isFolder && STATIC_INDEX_FILES.some((index) => files.has(`${path}/${index}`)) ? 'add-slash' : 'missing';
}

/** The paths that give `file`. The first is the one to use when no link has chosen another. */
export function pathsOf(folder: SiteFolder, file: string): string[] {
  const paths = new Set([withoutStaticIndexFile(file), file, file.replace(/\.html$/, '')]);
  return [...paths].filter((path) => {
    const route = routeOf(folder, path);
    return typeof route === 'object' && route.file === file;
  });
}
