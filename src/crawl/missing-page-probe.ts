import { randomBytes } from 'node:crypto';
import type { DocumentPage } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Crawl } from './crawl-site.ts';

/** Asks for a URL that cannot exist, to learn what the site's soft 404 looks like. */
export async function probeMissingPage(
  { site, fetcher, robots }: Crawl,
  ignoreRobots: boolean,
): Promise<DocumentPage | undefined> {
  const url = site.at(`/${ROBOTS_TOKEN}-no-such-page-${randomBytes(6).toString('hex')}`);
  if (!ignoreRobots && !robots.rules.isAllowed(url, ROBOTS_TOKEN)) return undefined;
  const { page } = await fetcher.fetch({ url });
  return page.kind === 'document' ? page : undefined;
}
