import { copyFileSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Extension, SitemapEntry } from '../../model/entry.ts';
import { codeOf, failure } from '../../model/errors.ts';
import { MAX_SITEMAP_URLS } from '../../model/limits.ts';
import { formatCount } from '../../model/text.ts';
import { type Format, namesOf, PART_NAME } from '../names.ts';
import { ownedFiles, readJournal, removeLeftovers, removeStaged, writeJournal } from './leftovers.ts';
import { type Layout, PartSplitter } from './parts.ts';
import { cannotWrite, digestOf, promote, realTarget, stage, stagingPathOf } from './staging.ts';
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
  /** Further files that are replaced together with the sitemap. */
  companions?: { name: string; chunks: Iterable<string>; gzip?: boolean }[];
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

async function stageFormat(
  entries: Iterable<SitemapEntry>,
  format: Format,
  settings: WriterSettings,
): Promise<StagedFile[]> {
  const { out, gzip, base, signal } = settings;
  const names = namesOf(format, gzip);
  const splitter = new PartSplitter(entries, layoutOf(format, settings), settings.maxUrlsPerFile);
  const parts: (StagedFile & { lastmod?: string })[] = [];
  try {
    while (splitter.hasMore) {
      if (parts.length === MAX_SITEMAP_URLS) {
        throw failure(`An index holds at most ${formatCount(MAX_SITEMAP_URLS)} files. Raise --max-urls-per-file.`);
      }
      const name = names.part(parts.length + 1);
      const staged = stagingPathOf(join(out, name));
      await stage(staged, splitter.nextPart(), gzip, signal);
      parts.push({ name, staged, lastmod: splitter.lastmod });
    }
  } finally {
    splitter.close();
  }
  if (parts.length === 1) return parts.map(({ staged }) => ({ name: names.whole, staged }));
  const staged = stagingPathOf(join(out, names.index));
  await stage(
    staged,
    [await indexDocument(parts.map(({ name, lastmod }) => ({ url: `${base}/${name}`, lastmod })))],
    gzip,
    signal,
  );
  return [...parts, { name: names.index, staged }];
}

/** A file that has a part's name, but that no index of ours lists, may be the user's own. */
async function refuseToOverwrite(files: StagedFile[], owned: Set<string>, out: string): Promise<void> {
  for (const { name, staged } of files) {
    const path = join(out, name);
    if (!PART_NAME.test(name) || owned.has(name) || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    if ((await digestOf(path)) === (await digestOf(staged))) continue;
    throw failure(
      `The sitemap needs the name ${path}, but a file that is no part of the old sitemap has it. Rename or remove that file, or change --out.`,
    );
  }
}

/** A symbolic link may lead to another disk, which a rename cannot reach. */
function besideRealTarget({ name, staged }: StagedFile, out: string): [staged: string, target: string] {
  const path = join(out, name);
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw failure(`Cannot write ${path}: it is a folder. Remove it, or change --out.`);
  const target = existing?.isSymbolicLink() ? realTarget(path) : path;
  if (target === path) return [staged, path];
  copyFileSync(staged, stagingPathOf(target));
  return [stagingPathOf(target), target];
}

/**
 * Writes sorted entries, of which there is at least one. Nothing is replaced until every file is whole on
 * disk, and then parts go before their index, so that the folder holds a valid sitemap at every moment.
 */
export async function writeSitemapFiles(
  entries: () => Iterable<SitemapEntry>,
  settings: WriterSettings,
): Promise<WrittenSitemap> {
  const { out, gzip, base } = settings;
  const formats = (['xml', 'txt'] as const).filter((format) => settings.format.includes(format));
  try {
    const owned = readJournal(out);
    const groups: StagedFile[][] = [];
    for (const format of formats) {
      owned.push(...(await ownedFiles(out, namesOf(format, gzip))));
      groups.push(await stageFormat(entries(), format, settings));
    }
    for (const { name, chunks, gzip: packs } of settings.companions ?? []) {
      const staged = stagingPathOf(join(out, name));
      await stage(staged, chunks, packs, settings.signal);
      groups.push([{ name, staged }]);
    }
    await refuseToOverwrite(groups.flat(), new Set(owned), out);
    const names = new Set(groups.flat().map(({ name }) => name));
    const moves = groups.flat().map((file) => besideRealTarget(file, out));
    const leftovers = [...new Set(owned)].filter((name) => !names.has(name));
    const parts = [...names].filter((name) => PART_NAME.test(name));
    if (leftovers.length + parts.length > 0) await writeJournal(out, [...leftovers, ...parts]);
    for (const [staged, target] of moves) await promote(staged, target);
    removeLeftovers(out, leftovers);
    return { files: [...names].map((name) => join(out, name)), sitemapUrl: `${base}/${groups[0]?.at(-1)?.name}` };
  } catch (error) {
    throw /^E[A-Z]+$/.test(codeOf(error)) ? cannotWrite(out, error, '--out') : error;
  } finally {
    removeStaged(out);
  }
}
