// A sitemap on disk, with the parts that lie beside it. Nothing is fetched.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unescape as decodeLoosely } from 'node:querystring';
import { type InputContext, nameOfInput, readInput } from '../../import/file-or-url.ts';
import { MIB } from '../../model/limits.ts';
import { parseRobots, type Robots } from '../../robots/rules.ts';
import { normaliseUrl } from '../../url/normalise.ts';
import { scanSitemap } from '../read/scan.ts';
import { checkFile, type FileCheck, namesAny } from './file-check.ts';
import { quoted } from './problem-list.ts';
import { addReaderProblem } from './reader-problems.ts';

/** Reading goes on far past the protocol's limit, but a gzip bomb must end. */
const MAX_READ_BYTES = 200 * MIB;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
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

export async function checkLocal(path: string, base: string | undefined, context: InputContext): Promise<FileCheck[]> {
  const folder = path === '-' ? undefined : dirname(path);
  const url = base && normaliseUrl(new URL(encodeURIComponent(basename(path)), base.replace(/\/?$/, '/')));
  const robots = base && folder ? robotsNear(folder, base) : undefined;
  const check = (file: string, servedAt?: string, index?: string): Promise<FileCheck> =>
    checkFile(scanSitemap(readInput(file, context), MAX_READ_BYTES), {
      file: nameOfInput(file),
      index,
      url: servedAt,
      isLifted: async () => robots !== undefined && namesAny(robots, [url, servedAt]),
    });

  const top = await check(path, url);
  const checks = [top];
  const seen = new Set([resolve(path)]);
  for (const [partUrl, line] of top.parts) {
    const part = folder && findPart(folder, partUrl);
    if (url ? partUrl === url : partUrl === new URL(`/${basename(path)}`, partUrl).href) {
      addReaderProblem({ kind: 'problem', code: 'index-loop', line, detail: partUrl }, top.partProblems);
    } else if (part && !seen.has(resolve(part))) {
      seen.add(resolve(part));
      checks.push(await check(part, base && partUrl, path));
    } else {
      const message = `${quoted(partUrl)} was not checked: no file for it lies beside the index.`;
      top.partProblems.warn('part-unchecked', line, message, "Put the part there, or validate the index's URL.");
    }
  }
  return checks;
}
