// The folder of the sitemap is usually served to everyone, and reports and the state are not meant to be.
import { appendFileSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Reporter } from '../model/result.ts';
import { joinWords } from '../model/text.ts';
import type { FolderSettings } from '../settings/options.ts';
import { WARNED_FOLDERS } from '../store/state-files.ts';

/** `path` with its symbolic links resolved, as far as it exists. */
function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(realPathOf(resolve(folder)), realPathOf(resolve(path)));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/**
 * Warns of each private folder inside an `--out` that the user named. The site's folder of state remembers the
 * warning, so that later nights are quiet.
 */
export function warnOfPublicFolders(
  { out, isOutNamed, audit, overview, dryRun }: FolderSettings & { out: string; audit?: string; dryRun?: boolean },
  stateFolder: string,
  reporter: Reporter,
): void {
  if (!isOutNamed) return;
  const exposed = Object.entries({ audit, overview, state: dirname(stateFolder) }).flatMap(([name, path]) =>
    path !== undefined && isWithin(out, path) ? `--${name} ${resolve(path)}` : [],
  );
  if (exposed.length === 0) return;
  const file = join(stateFolder, WARNED_FOLDERS);
  const warned = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const fresh = exposed.filter((each) => !warned.includes(each));
  if (fresh.length === 0) return;
  const [is, it] = fresh.length === 1 ? ['is', 'it'] : ['are', 'them'];
  reporter.warn(
    `${joinWords(fresh, 'and')} ${is} inside --out ${resolve(out)}, and may become public with the sitemap. ` +
      `sitetrawl never uploads ${it}, but a web server or a deploy would show ${it}. Move ${it} out of that folder.`,
  );
  if (!dryRun && existsSync(stateFolder)) appendFileSync(file, `${fresh.join('\n')}\n`);
}
