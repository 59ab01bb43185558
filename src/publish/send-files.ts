// Sends a target the files that it lacks, and removes those of ours that are no longer wanted.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { failure } from '../model/errors.ts';
import { counted } from '../model/text.ts';
import { BING_FILE } from './engines/ownership.ts';
import type { Publishing } from './publication.ts';
import { isSectionPart, localSectionsOf, ownFilesOnServer, staleFiles } from './stale-files.ts';
import { targetName } from './targets/open.ts';
import type { LocalFile, UploadTarget } from './targets/target.ts';
import { mergeBingFiles } from './verification-files.ts';

type Digests = Record<string, string>;

/** Marks a file of ours whose content on the server is not known. */
const UNKNOWN = '';

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

async function localFileOf(path: string, target: UploadTarget): Promise<LocalFile> {
  const name = basename(path);
  const theirs = name === BING_FILE ? await target.read(name) : undefined;
  return {
    name,
    read: () =>
      theirs ? Buffer.from(mergeBingFiles(readFileSync(path, 'utf8'), theirs.toString())) : readFileSync(path),
  };
}

/** Our files on a target, from the ledger, or else from the sitemap indexes on the server. */
async function ownFilesOf(
  target: UploadTarget,
  name: string,
  localNames: string[],
  localSections: string[],
  { publishState }: Publishing,
): Promise<{ recorded: Digests; sections: string[] }> {
  const recorded = publishState.get(`upload ${name}`);
  const sections = publishState.get(`sections ${name}`) ?? [];
  if (recorded && localSections.every((each) => sections.includes(each))) return { recorded, sections };
  const found = await ownFilesOnServer(target, localNames);
  return {
    recorded: { ...Object.fromEntries(found.map((each) => [each, UNKNOWN])), ...recorded },
    sections: [...new Set([...sections, ...found.filter(isSectionPart)])],
  };
}

/** Uploads `paths` in order, skipping those that the server has. Adds their names to `sent`, and says what was done. */
export async function sendFiles(
  target: UploadTarget,
  url: string,
  paths: string[],
  sent: Set<string>,
  publishing: Publishing,
): Promise<string[]> {
  const { settings, publishState } = publishing;
  const name = targetName(url);
  const localNames = paths.map((path) => basename(path));
  const localSections = await localSectionsOf(paths);
  const { recorded, sections } = await ownFilesOf(target, name, localNames, localSections, publishing);
  const forbidden = publishState.get(`forbidden ${name}`) ?? [];
  // An ACL is given with the upload, so a file with another or an unknown one is sent again.
  const acl = /^s3:/i.test(url) ? settings.s3Acl : undefined;

  const changed: LocalFile[] = [];
  const digests: Digests = {};
  for (const path of paths) {
    const file = await localFileOf(path, target);
    const bytes = file.read();
    digests[file.name] = acl ? `${digestOf(bytes)} ${acl}` : digestOf(bytes);
    const size = await target.sizeOf(file.name);
    const known = recorded[file.name];
    const isSame =
      size === bytes.length &&
      (known ? known === digests[file.name] : (await target.read(file.name))?.equals(bytes) === true);
    const mayBeAnothers = localSections.includes(file.name) && known === undefined && size !== undefined;
    if (mayBeAnothers && !isSame) {
      throw failure(
        `A section needs the name ${file.name}, but at ${name} a file has it that is no part of a sitemap by sitetrawl. Rename the section, or remove that file.`,
      );
    }
    if (!isSame || (acl && !known) || forbidden.includes(file.name)) changed.push(file);
  }
  // Recorded before the upload, so that the next run knows these files are ours even if this one is interrupted.
  const allSections = [...new Set([...sections, ...localSections])];
  publishState.set(`sections ${name}`, allSections);
  publishState.set(`upload ${name}`, {
    ...recorded,
    ...Object.fromEntries(changed.map((file) => [file.name, UNKNOWN])),
  });
  for (const file of changed) sent.add(file.name);
  if (changed.length > 0) await target.replace(changed);

  const stale = staleFiles(Object.keys(recorded), sections, localNames);
  for (const each of stale) await target.remove(each);
  const kept = Object.entries(recorded).filter(([each]) => !stale.includes(each));
  publishState.set(`upload ${name}`, { ...Object.fromEntries(kept), ...digests });
  publishState.set(
    `sections ${name}`,
    allSections.filter((each) => !stale.includes(each)),
  );

  const uploaded = changed.length === 0 ? 'up to date' : `uploaded ${counted(changed.length, 'file')}`;
  return stale.length > 0 ? [uploaded, `removed ${counted(stale.length, 'stale part')}`] : [uploaded];
}
