// A sitemap on disk, with the parts that lie beside it. Nothing is fetched.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { unescape as decodeLoosely } from 'node:querystring';
import { MIB } from '../../model/limits.ts';
import { quoted } from '../../model/problem-list.ts';
import { parseRobots, type Robots } from '../../robots/rules.ts';
import type { ByteSource } from '../../text/byte-stream.ts';
import { normaliseUrl } from '../../url/normalise.ts';
import { isFile } from '../read/folder.ts';
import { scanSitemap } from '../read/scan.ts';
import { type FileSource, walkSitemaps } from '../read/walk.ts';
import { checkFile, type FileCheck, namesAny } from './file-check.ts';
import { addReaderProblem } from './reader-problems.ts';

/** Reading goes on far past the protocol's limit, but a gzip bomb must end. */
const MAX_READ_BYTES = 200 * MIB;

/** Reads the files that the user names, where `-` stands for standard input. */
export interface InputReader {
  read(path: string): ByteSource;
  /** What to call the file in a report. */
  nameOf(path: string): string;
}

const segmentsOf = (url: string): string[] => new URL(url).pathname.split('/').filter(Boolean).map(decodeLoosely);

/** The file in or below `folder` that has the longest ending of the URL's path. */
function findPart(folder: string, url: string): string | undefined {
  const segments = segmentsOf(url);
  if (segments.some((segment) => /[/\\]|^\.\.$/.test(segment))) return undefined;
  return segments.map((_, from) => join(folder, ...segments.slice(from))).find(isFile);
}

/** The robots.txt in the folder that would be the site's root, or else beside the sitemap. */
function robotsNear(folder: string, base: string): Robots | undefined {
  const root = join(folder, ...segmentsOf(base).map(() => '..'));
  const path = [root, folder].map((each) => join(each, 'robots.txt')).find(isFile);
  try {
    return path === undefined ? undefined : parseRobots(readFileSync(path), base);
  } catch {
    return undefined;
  }
}

export async function checkLocal(path: string, base: string | undefined, input: InputReader): Promise<FileCheck[]> {
  const folder = path === '-' ? undefined : dirname(path);
  const url = base && normaliseUrl(new URL(encodeURIComponent(basename(path)), base.replace(/\/?$/, '/')));
  const robots = base && folder ? robotsNear(folder, base) : undefined;
  const source: FileSource<{ bytes: ByteSource; finalName: string }> = {
    open: (name) => ({ bytes: input.read(name), finalName: normalize(name) }),
    locate: (partUrl) => folder && findPart(folder, partUrl),
  };
  const urlsByPath = new Map([[path, url]]);
  const checks: FileCheck[] = [];

  for await (const { name, index, opened, follow } of walkSitemaps([path], source)) {
    const servedAt = urlsByPath.get(name);
    const check = await checkFile(scanSitemap(opened.bytes, MAX_READ_BYTES), {
      file: input.nameOf(name),
      index,
      url: servedAt,
      isNamedInRobots: async () => robots !== undefined && namesAny(robots, [url, servedAt]),
    });
    checks.push(check);
    // An index within an index is reported by the checker, and its parts are not followed.
    if (index !== undefined) continue;
    for (const [partUrl, line] of check.parts) {
      const indexUrl = url || new URL(`/${basename(path)}`, partUrl).href;
      if (partUrl === indexUrl) {
        addReaderProblem({ kind: 'problem', code: 'index-loop', line, detail: partUrl }, check.partProblems);
        continue;
      }
      const part = follow(partUrl);
      if (part.status === 'queued') urlsByPath.set(part.name, base && partUrl);
      else {
        const message = `${quoted(partUrl)} was not checked: no file for it lies beside the index.`;
        check.partProblems.warn('part-unchecked', line, message, "Put the part there, or validate the index's URL.");
      }
    }
  }
  return checks;
}
