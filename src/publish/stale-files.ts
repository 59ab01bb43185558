// Which files on a server are ours, and which of those the new sitemap has no use for.
import { basename, dirname } from 'node:path';
import { ALL_NAMES, ENTRY_NAMES, isPartName, NUMBERED_PART_NAME } from '../sitemap/names.ts';
import { ownPartsOf } from '../sitemap/read/existing.ts';
import { ownPartsIn } from '../sitemap/read/own-parts.ts';
import type { UploadTarget } from './targets/target.ts';

export const isSectionPart = (name: string): boolean => isPartName(name) && !NUMBERED_PART_NAME.test(name);

/** The names among `paths` that are sections of ours, and not the parts of another program's index. */
export async function localSectionsOf(paths: string[]): Promise<string[]> {
  const parts: string[] = [];
  for (const names of ALL_NAMES) {
    const index = paths.find((path) => basename(path) === names.index);
    if (index) parts.push(...(await ownPartsOf(dirname(index), names)));
  }
  return parts.filter(isSectionPart);
}

/** Reads the server's indexes in the formats being uploaded, and gives them with the parts of ours that they name. */
export async function ownFilesOnServer(target: UploadTarget, localNames: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const names of ALL_NAMES) {
    if (!localNames.includes(names.whole) && !localNames.includes(names.index)) continue;
    const index = await target.read(names.index);
    const parts = index ? await ownPartsIn([index], names) : [];
    if (parts.length > 0) files.push(...parts, names.index);
  }
  return files;
}

function formatOf(name: string): string {
  const isText = /\.txt(?:\.gz)?$|^sitemap-txt-index\./.test(name);
  return `${isText ? 'txt' : 'xml'}${name.endsWith('.gz') ? '.gz' : ''}`;
}

/**
 * Those of the `uploaded` files to remove, each index before its parts, so that it never names a missing one.
 * A sitemap in a format that is no longer written may still be what robots.txt names, so it stays.
 */
export function staleFiles(uploaded: string[], ownSections: string[], localNames: string[]): string[] {
  const local = new Set(localNames);
  const formats = new Set(ENTRY_NAMES.filter((name) => local.has(name)).map(formatOf));
  const unused = uploaded.filter((name) => !local.has(name) && formats.has(formatOf(name)));
  return [
    ...unused.filter((name) => ENTRY_NAMES.includes(name)),
    ...unused.filter((name) => NUMBERED_PART_NAME.test(name) || ownSections.includes(name)),
  ];
}
