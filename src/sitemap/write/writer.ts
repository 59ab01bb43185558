import { copyFileSync, lstatSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Extension, SitemapEntry } from '../../model/entry.ts';
import { codeOf, failure } from '../../model/errors.ts';
import { type Format, isPartName, namesOf } from '../names.ts';
import { type Input, requireInputsKept } from './inputs.ts';
import { ownedFiles, readJournal, removeLeftovers, writeJournal } from './leftovers.ts';
import { type Layout, writeParts } from './parts.ts';
import type { Sections } from './sections.ts';
import { cannotWrite, digestOf, promote, realTarget, stage } from './staging.ts';
import { WriterLock, withWriterLock } from './writer-lock.ts';
import { indexDocument, URLSET_END, urlElement, urlsetStart } from './xml.ts';

export interface WriterSettings {
  out: string;
  format: readonly Format[];
  gzip: boolean;
  maxUrlsPerFile: number;
  /** The address of the folder that the files are served from, with no trailing slash. */
  base: string;
  /** The extensions that entries may have. */
  extensions?: readonly Extension[];
  sections?: Sections;
  /** Further files that are replaced together with the sitemap. */
  companions?: { name: string; chunks: Iterable<string>; gzip?: boolean }[];
  inputs?: Input[];
  signal?: AbortSignal;
}

export interface WrittenSitemap {
  /** The files' paths, each index after its parts. */
  files: string[];
  /** The address to give to search engines. */
  sitemapUrl: string;
}

interface StagedFile {
  name: string;
  staged: string;
}

const layoutOf = (format: Format, { extensions }: WriterSettings): Layout =>
  format === 'xml'
    ? { start: urlsetStart(extensions), entry: urlElement, end: URLSET_END }
    : { start: '', entry: ({ url }) => `${url}\n`, end: '' };

/** Writes one format under temporary names. Gives the parts and then their index, or the only file. */
async function stageFormat(
  entries: Iterable<SitemapEntry>,
  format: Format,
  settings: WriterSettings,
  lock: WriterLock,
): Promise<StagedFile[]> {
  const { gzip, base, sections, signal } = settings;
  const names = namesOf(format, gzip);
  const parts = await writeParts(entries, {
    layout: layoutOf(format, settings),
    names,
    maxUrls: settings.maxUrlsPerFile,
    sections,
    save: (name, text) => stage(lock.temporaryPath(name), text, gzip, signal),
  });
  const files = parts.map(({ name }) => ({ name, staged: lock.temporaryPath(name) }));
  if (files.length === 1 && !sections) return files.map(({ staged }) => ({ name: names.whole, staged }));
  const staged = lock.temporaryPath(names.index);
  await stage(staged, [await indexDocument(parts, base)], gzip, signal);
  return [...files, { name: names.index, staged }];
}

/** A file that has a part's name, but that no index of ours lists, may be the user's own. */
async function refuseToOverwrite(files: StagedFile[], owned: Set<string>, out: string): Promise<void> {
  for (const { name, staged } of files) {
    const path = join(out, name);
    if (!isPartName(name) || owned.has(name) || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    if ((await digestOf(path)) === (await digestOf(staged))) continue;
    throw failure(
      `The sitemap needs the name ${path}, but a file has it that is no part of a sitemap by sitetrawl. Rename or remove that file, or change --out.`,
    );
  }
}

/** A symbolic link may lead to another disk, which a rename cannot reach. The lock taken there is added to `locks`. */
function besideRealTarget(
  { name, staged }: StagedFile,
  out: string,
  locks: WriterLock[],
): [staged: string, target: string] {
  const path = join(out, name);
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw failure(`Cannot write ${path}: it is a folder. Remove it, or change --out.`);
  const target = existing?.isSymbolicLink() ? realTarget(path) : path;
  if (target === path) return [staged, path];
  const lock = new WriterLock(dirname(target));
  locks.push(lock);
  const copy = lock.temporaryPath(basename(target));
  copyFileSync(staged, copy);
  return [copy, target];
}

/** Renames `files` into place in their order, and removes those of ours that the new sitemap has no use for. */
async function replaceOldFiles(files: StagedFile[], settings: WriterSettings, lock: WriterLock): Promise<void> {
  const { out, gzip } = settings;
  const owned = new Set(readJournal(out));
  for (const format of settings.format) {
    for (const name of await ownedFiles(out, namesOf(format, gzip))) owned.add(name);
  }
  await refuseToOverwrite(files, owned, out);
  const names = new Set(files.map(({ name }) => name));
  const leftovers = [...owned].filter((name) => !names.has(name));
  requireInputsKept(
    [...names, ...leftovers].map((name) => join(out, name)),
    settings.inputs ?? [],
  );
  const parts = [...names].filter(isPartName);
  const linkLocks: WriterLock[] = [];
  try {
    const moves = files.map((file) => besideRealTarget(file, out, linkLocks));
    if (leftovers.length + parts.length > 0) await writeJournal(out, [...leftovers, ...parts], lock);
    for (const [staged, target] of moves) await promote(staged, target, 'public');
    await removeLeftovers(out, leftovers);
  } finally {
    for (const each of linkLocks) each.release();
  }
}

/**
 * Writes sorted entries, of which there is at least one. Nothing is replaced until every file is whole on
 * disk, and then parts go before their index, so that the folder holds a valid sitemap at every moment.
 * Writers in one folder take turns at that, so that their files are never mixed.
 */
export async function writeSitemapFiles(
  entries: () => Iterable<SitemapEntry>,
  settings: WriterSettings,
): Promise<WrittenSitemap> {
  const { out, base, signal } = settings;
  const formats = (['xml', 'txt'] as const).filter((format) => settings.format.includes(format));
  const write = async (lock: WriterLock): Promise<WrittenSitemap> => {
    const groups: StagedFile[][] = [];
    for (const format of formats) groups.push(await stageFormat(entries(), format, settings, lock));
    for (const { name, chunks, gzip } of settings.companions ?? []) {
      const staged = lock.temporaryPath(name);
      await stage(staged, chunks, gzip, signal);
      groups.push([{ name, staged }]);
    }
    const files = groups.flat();
    await lock.inTurn(() => replaceOldFiles(files, settings, lock), signal);
    return { files: files.map(({ name }) => join(out, name)), sitemapUrl: `${base}/${groups[0]?.at(-1)?.name}` };
  };
  try {
    return await withWriterLock(out, write);
  } catch (error) {
    throw /^E[A-Z]+$/.test(codeOf(error)) ? cannotWrite(out, error, '--out') : error;
  }
}
