import { basename } from 'node:path';
import { failure } from '../model/errors.ts';
import { NEWS_NAMES } from '../sitemap/names.ts';
import { withSitemapLine } from '../sitemap/write/robots-line.ts';
import { fetchPublicRobots } from './public-view.ts';
import { folderUrlOf, type Publication, type Publishing } from './publication.ts';
import type { UploadTarget } from './targets/target.ts';

export const ROBOTS_NAME = 'robots.txt';

/** The addresses that engines should be given: the sitemap's, and the news sitemap's if there is one. */
export function sitemapUrlsOf(publication: Publication): string[] {
  const news = publication.files.map((path) => basename(path)).filter((name) => NEWS_NAMES.includes(name));
  return [publication.sitemapUrl, ...news.map((name) => folderUrlOf(publication) + name)];
}

/** Adds our lines to the robots.txt in the target's folder. Gives false when they were there already, unless `resend`. */
export async function declareInRemoteRobots(
  target: UploadTarget,
  resend: boolean,
  publishing: Publishing,
): Promise<boolean> {
  const { publication } = publishing;
  const byHand = `The sitemap was uploaded; add "Sitemap: ${publication.sitemapUrl}" to robots.txt yourself, and drop --remote-robots.`;
  if (folderUrlOf(publication) !== new URL('/', publication.site).href)
    throw failure(`robots.txt lives at the site's root, and the upload folder is not that. ${byHand}`);

  const old = await target.read(ROBOTS_NAME);
  if (!old) {
    // A new file would take the place of one that a CMS generates, and so drop its rules.
    const served = await fetchPublicRobots(publishing);
    if (sitemapUrlsOf(publication).every((url) => served.rules.sitemaps.includes(url))) return false;
    if (served.error || /^\s*(?:user-agent|sitemap)\s*:/im.test(served.bytes.toString())) {
      throw failure(
        `The upload folder has no robots.txt, and a new one might hide the one that ${served.url} gives. ${byHand}`,
      );
    }
  }
  const robots = sitemapUrlsOf(publication).reduce((bytes, url) => withSitemapLine(bytes, url), old ?? Buffer.alloc(0));
  if (old?.equals(robots) && !resend) return false;
  await target.replace([{ name: ROBOTS_NAME, read: () => robots }]);
  return true;
}
