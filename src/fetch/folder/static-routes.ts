// Which file a path can name, and which paths can name a file.
import { unescape as decodeLoosely } from 'node:querystring';
import { STATIC_INDEX_FILES, withoutStaticIndexFile } from '../../url/index-files.ts';
import type { SiteFolder } from './site-folder.ts';

/** `a/index.html` can be `/a/index.html`, `/a/` or `/a`, and `a.html` can be `/a.html` or `/a`. */
export type Form = 'file' | 'slash' | 'bare';

export const isIndexFile = (file: string): boolean => withoutStaticIndexFile(file) !== file;

/** `path` is decoded, has no query, and starts at the folder's root. */
export function fileAt({ files }: SiteFolder, path: string): string | undefined {
  const isFolder = path.endsWith('/');
  if (!isFolder && files.has(path)) return path;
  if (!isFolder && files.has(`${path}.html`)) return `${path}.html`;
  return STATIC_INDEX_FILES.map((index) => `${path}${isFolder ? '' : '/'}${index}`).find((each) => files.has(each));
}

export function formOf(path: string, file: string): Form {
  if (path === file) return 'file';
  return path.endsWith('/') ? 'slash' : 'bare';
}

/** The path of `file` in that form, unless it has none or another file answers there. */
export function pathIn(folder: SiteFolder, file: string, form: Form): string | undefined {
  if (form === 'file') return file;
  const slashed = withoutStaticIndexFile(file);
  const bare = slashed === file ? file.replace(/\.html$/, '') : slashed.slice(0, -1);
  const path = form === 'slash' ? slashed : bare;
  return path !== file && path !== '' && fileAt(folder, path) === file ? path : undefined;
}

export const pathsOf = (folder: SiteFolder, file: string): string[] =>
  (['slash', 'file', 'bare'] as const).flatMap((form) => pathIn(folder, file, form) ?? []);

/** A file's name may hold the characters that would end a URL's path, or that a URL parser drops or changes. */
export const escapePath = (path: string): string => path.replace(/[%?#\\\s]/g, encodeURIComponent);

/** The path within a folder that is published at `mountPath`, decoded. Undefined for a path outside it. */
export function innerPathOf(escapedPath: string, mountPath: string): string | undefined {
  // An escaped slash is part of a name, and no file's name has one.
  if (/%2f/i.test(escapedPath)) return undefined;
  const [path, mount] = [decodeLoosely(escapedPath), decodeLoosely(mountPath)];
  return `${path}/`.startsWith(`${mount}/`) ? path.slice(mount.length) : undefined;
}
