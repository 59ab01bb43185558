import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { failure } from '../../model/errors.ts';
import type { SiteOverview } from '../../model/overview.ts';
import { cannotWrite, replaceFile } from '../../sitemap/write/staging.ts';
import { GENERATOR_TAG, overviewHtml } from './document.ts';

/** Writes index.html into `folder`, and gives its path. */
export async function writeOverview(sites: SiteOverview[], nowMs: number, folder: string): Promise<string> {
  const path = join(folder, 'index.html');
  const page = overviewHtml(sites, nowMs, folder);
  try {
    const existing = existsSync(path) ? readFileSync(path, 'utf8') : '';
    if (existing === '' || existing.includes(GENERATOR_TAG)) {
      mkdirSync(folder, { recursive: true });
      await replaceFile(path, [page]);
      return path;
    }
  } catch (error) {
    throw cannotWrite(path, error, 'overview');
  }
  // An index.html that we did not write may be a site's home page, so it is never replaced.
  throw failure(`${path} is not an overview, and was left as it is. Give the overview a private folder of its own.`);
}
