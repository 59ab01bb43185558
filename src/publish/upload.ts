// Brings one upload target up to date.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { readCertificates } from '../fetch/dispatcher.ts';
import type { Context } from '../model/context.ts';
import { SECOND_MS } from '../model/limits.ts';
import type { CallService } from '../model/service.ts';
import { counted } from '../model/text.ts';
import type { PublishSettings } from '../settings/options.ts';
import { ENTRY_NAMES, fileNameOf, namesOf, PART_NAME } from '../sitemap/names.ts';
import { scanSitemap } from '../sitemap/read/scan.ts';
import type { Publishing } from './publication.ts';
import { declareInRemoteRobots } from './remote-robots.ts';
import { targetName, withTarget } from './targets/open.ts';
import type { LocalFile, UploadAccess, UploadTarget } from './targets/target.ts';
import { BING_FILE, mergeBingFiles } from './verification-files.ts';

type Digests = Record<string, string>;

/** Marks a file of ours whose content on the server is not known. */
const UNKNOWN = '';

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export function accessOf(settings: PublishSettings, { env, signal }: Context, call: CallService): UploadAccess {
  const { retries, hostKey, knownHosts, sshKey, s3Endpoint } = settings;
  const ca = settings.ca === undefined ? undefined : readCertificates(settings.ca);
  return {
    env,
    signal,
    call,
    ca,
    retries,
    hostKey,
    knownHosts,
    sshKey,
    s3Endpoint,
    timeoutMs: settings.timeout * SECOND_MS,
  };
}

/** With no record of our own, the remote index says which parts are ours: those that run from 1 without a gap. */
async function partsOfRemoteIndexes(target: UploadTarget, localNames: string[]): Promise<string[]> {
  const parts: string[] = [];
  for (const names of (['xml', 'txt'] as const).flatMap((format) => [namesOf(format, false), namesOf(format, true)])) {
    const index =
      localNames.includes(names.whole) || localNames.includes(names.part(1))
        ? await target.read(names.index)
        : undefined;
    if (!index) continue;
    const named = new Set<string>();
    for await (const events of scanSitemap([index]))
      for (const event of events) if (event.kind === 'sitemap') named.add(fileNameOf(event.loc));
    for (let number = 1; named.has(names.part(number)); number++) parts.push(names.part(number));
    if (named.has(names.part(1))) parts.push(names.index);
  }
  return parts;
}

/** A sitemap in a format that is no longer written may still be what robots.txt names, so it stays. */
function isStale(name: string, localNames: string[]): boolean {
  const familyOf = (each: string): string => `${/\.txt|-txt-/.test(each)} ${each.endsWith('.gz')}`;
  const isSitemap = (each: string): boolean => PART_NAME.test(each) || ENTRY_NAMES.includes(each);
  return (
    isSitemap(name) &&
    !localNames.includes(name) &&
    localNames.some((local) => isSitemap(local) && familyOf(local) === familyOf(name))
  );
}

async function localFileOf(path: string, target: UploadTarget): Promise<LocalFile> {
  const name = basename(path);
  const theirs = name === BING_FILE ? await target.read(name) : undefined;
  return {
    name,
    read: () =>
      theirs ? Buffer.from(mergeBingFiles(readFileSync(path, 'utf8'), theirs.toString())) : readFileSync(path),
  };
}

async function isOnServer(
  target: UploadTarget,
  name: string,
  bytes: Buffer,
  recorded: string | undefined,
): Promise<boolean> {
  if ((await target.sizeOf(name)) !== bytes.length) return false;
  return recorded ? recorded === digestOf(bytes) : (await target.read(name))?.equals(bytes) === true;
}

/** Uploads `paths` in order, skipping what the server has already, and says what was done. */
export async function uploadTo(url: string, paths: string[], publishing: Publishing): Promise<string> {
  const { settings, context, call, publishState } = publishing;
  const key = `upload ${targetName(url)}` as const;
  const localNames = paths.map((path) => basename(path));

  return withTarget(url, accessOf(settings, context, call), async (target) => {
    const recorded: Digests =
      publishState.get(key) ??
      Object.fromEntries((await partsOfRemoteIndexes(target, localNames)).map((name) => [name, UNKNOWN]));
    const changed: LocalFile[] = [];
    const digests: Digests = {};
    for (const path of paths) {
      const file = await localFileOf(path, target);
      const bytes = file.read();
      digests[file.name] = digestOf(bytes);
      if (!(await isOnServer(target, file.name, bytes, recorded[file.name]))) changed.push(file);
    }
    // Recorded before the upload, so that the next run knows these files are ours even if this one is interrupted.
    publishState.set(key, { ...recorded, ...Object.fromEntries(changed.map(({ name }) => [name, UNKNOWN])) });
    if (changed.length > 0) await target.replace(changed);

    // An index goes before its parts, so that it never names a missing one.
    const stale = Object.keys(recorded).filter((name) => isStale(name, localNames));
    for (const name of stale.toSorted((a, b) => Number(PART_NAME.test(a)) - Number(PART_NAME.test(b))))
      await target.remove(name);
    const kept = Object.entries(recorded).filter(([name]) => !stale.includes(name));
    publishState.set(key, { ...Object.fromEntries(kept), ...digests });

    const declared = settings.remoteRobots && (await declareInRemoteRobots(target, publishing));
    const extras = [
      stale.length > 0 && `removed ${counted(stale.length, 'stale part')}`,
      declared && 'named the sitemap in robots.txt',
    ];
    return [
      changed.length === 0 ? 'up to date' : `uploaded ${counted(changed.length, 'file')}`,
      ...extras.filter(Boolean),
    ].join(', ');
  });
}
