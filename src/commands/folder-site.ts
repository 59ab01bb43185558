// What changes in a run whose site is a folder on disk.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CrawlPlan } from '../crawl/plan.ts';
import { usageError } from '../model/errors.ts';
import type { Reporter } from '../model/result.ts';
import { counted } from '../model/text.ts';
import type { VisitSettings } from '../settings/options.ts';
import { isFolderPath, seedOf } from '../url/folder-path.ts';

/**
 * A folder that is published below a path, as at https://example.com/docs, has that path in its links. So it is
 * crawled like that part of the live site.
 */
export function settingsForSource<
  Settings extends Pick<VisitSettings, 'publicUrl' | 'include'> & { sitemapBase?: string },
>(source: string, settings: Settings): Settings {
  if (!isFolderPath(source)) return settings;
  const { origin, pathname } = seedOf(source, settings);
  if (pathname === '/') return settings;
  const { publicUrl, include, sitemapBase = publicUrl } = settings;
  // The second pattern admits the path without its slash, which redirects.
  const insideFolder = [pathname, `${pathname.slice(0, -1)}$`];
  return { ...settings, publicUrl: origin, sitemapBase, include: include.length > 0 ? include : insideFolder };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A name such as `dist` is taken for a host. One with no dot is hardly a real host, so it is refused. */
export function hintAtBareFolder(
  source: string,
  { out, state, publicUrl }: { out: string; state?: string; publicUrl?: string },
  reporter: Reporter,
): void {
  if (isFolderPath(source) || source.includes(':') || !isFolder(source)) return;
  const isOwnFolder = [out, state].some((path) => path !== undefined && resolve(path) === resolve(source));
  if (isOwnFolder && publicUrl === undefined) return;
  const asFolder = `./${source}${publicUrl === undefined ? ' --public-url https://example.com' : ''}`;
  const [host = ''] = source.split('/');
  if (host.slice(1).includes('.') || host === 'localhost')
    reporter.notice(`${source} is taken for a web address. To read the folder of that name, write ${asFolder}`);
  else
    throw usageError(
      `"${source}" is a folder here, and would be taken for a host's name. To read the folder, write ${asFolder}. For a host, write http:// or https:// before it.`,
    );
}

/** Says what of a folder is not read. */
export function remarkOnFolder({ folder }: CrawlPlan, reporter: Reporter): void {
  if (!folder) return;
  for (const warning of folder.warnings) reporter.warn(warning);
  for (const notice of folder.notices) reporter.notice(notice);
  const [example] = folder.linksOut;
  if (example === undefined) return;
  const count = counted(folder.linksOut.length, 'symlink leads', 'symlinks lead');
  reporter.notice(`${count} out of the folder, such as ${example}. Nothing outside it is read.`);
}
