// Sitemap files in a folder on disk.
import { createReadStream, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { fileNameOf } from '../names.ts';
import type { FileSource } from './walk.ts';

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Opens the file only when it is read, so that an error reaches the reader. */
async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path);
}

/** Looks for each part in `folder`, under the last segment of its URL. */
export const folderSource = (folder: string): FileSource => ({
  open: (path) => ({ bytes: bytesOf(path), finalName: normalize(path) }),
  locate: (loc) => join(folder, fileNameOf(loc)),
});
