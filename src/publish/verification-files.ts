// The small files that prove to an engine who owns the site.
import { join } from 'node:path';
import { cannotWrite, editFile } from '../sitemap/write/staging.ts';
import { indexNowKeyFrom, newIndexNowKey } from './engines/indexnow.ts';
import { BING_FILE, ownershipFiles } from './engines/ownership.ts';
import type { Publishing } from './publication.ts';

export function indexNowKeyOf({ context, publishState }: Publishing): string {
  const known = indexNowKeyFrom(context.env) ?? publishState.get('indexNowKey');
  if (known !== undefined) return known;
  const key = newIndexNowKey();
  publishState.set('indexNowKey', key);
  return key;
}

/**
 * Bing's file has one name for all of a site's owners, so replacing it must keep the others. The text is edited in
 * place, so that their part stays as they wrote it, even if it is not well-formed.
 */
export function mergeBingFiles(ours: string, theirs: string): string {
  const users = ours.match(/<user>[^<]*<\/user>/g) ?? [];
  if (!theirs.includes('</users>')) return ours;
  return theirs.replace('</users>', () => `${users.filter((user) => !theirs.includes(user)).join('')}</users>`);
}

/** Writes the IndexNow key's file and the ownership files beside the sitemap, and gives their paths. */
export async function writeVerificationFiles(publishing: Publishing): Promise<string[]> {
  const { out, submit, googleVerification, bingVerification } = publishing.settings;
  const key = submit.includes('indexnow') ? indexNowKeyOf(publishing) : undefined;
  const files = [
    ...(await ownershipFiles({ google: googleVerification, bing: bingVerification })),
    ...(key ? [{ name: `${key}.txt`, content: key }] : []),
  ];
  for (const { name, content } of files) {
    const path = join(out, name);
    try {
      await editFile(path, (old) => (name === BING_FILE ? mergeBingFiles(content, old.toString()) : content));
    } catch (error) {
      throw cannotWrite(path, error, '--out');
    }
  }
  return files.map(({ name }) => join(out, name));
}
