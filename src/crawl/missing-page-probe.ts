// Asks a site for a URL that cannot exist, to learn what its error page looks like.

import { randomBytes } from 'node:crypto';
import { isForbidden, isUnchecked } from '../model/answers.ts';
import type { MissingPage } from '../model/lessons.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import { refusalOf } from './admission.ts';
import type { OpenOrigin } from './origin.ts';

/** Some servers never answer an unknown URL. The run is not kept waiting for that. */
const MAX_WAIT_MS = 5000;

/**
 * Gives the page if the site answers with one, null if it does not, and undefined if no trustworthy answer came.
 * A 403 is `forbidden`, since it may be either.
 * Where the filters or robots.txt close the root, it asks in the seed's folder.
 */
export async function probeMissingPage(
  { site, rules, fetcher }: Pick<OpenOrigin, 'site' | 'rules' | 'fetcher'>,
  seedPath: string,
): Promise<MissingPage | 'forbidden' | null | undefined> {
  const name = `${ROBOTS_TOKEN}-no-such-page-${randomBytes(6).toString('hex')}`;
  const paths = [`/${name}`, seedPath.replace(/[^/?]*(?:\?.*)?$/, name)];
  const path = paths.find((each) => !refusalOf(rules, site.at(each), each, 0, false));
  if (path === undefined) return null;
  const { page } = await fetcher.fetch({ url: site.at(path) }, { retries: 0, waitAtMostMs: MAX_WAIT_MS });
  if (isForbidden(page)) return 'forbidden';
  if (isUnchecked(page)) return undefined;
  return page.kind === 'document' ? { ...page, path } : null;
}
