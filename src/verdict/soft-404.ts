// Pages that answer 200 with what the site serves for a URL that cannot exist.
import { unescape as decodeLoosely } from 'node:querystring';
import type { DocumentPage, Page } from '../model/page.ts';
import type { Verdict } from '../model/verdict.ts';
import { withoutQuery } from '../url/normalise.ts';
import type { MissingPage, SiteFacts, VerdictContext } from './context.ts';
import { isPreferred } from './duplicates.ts';
import { pageVerdict } from './page-verdict.ts';

export const SAME_AS_MISSING: Verdict = {
  reason: 'not-found',
  evidence: 'HTTP 200, with the same page that the site serves for a URL that cannot exist',
};

const MAX_ECHOES = 3;

/** Whether the two texts differ in size by just what printing each page's own path accounts for. */
function differsByEcho(path: string, page: DocumentPage, missing: MissingPage): boolean {
  const extraBytes = (page.textBytes ?? Number.NaN) - (missing.textBytes ?? Number.NaN);
  return [path, withoutQuery(path), decodeLoosely(path)].some((echo) => {
    const extraPerEcho = Buffer.byteLength(echo) - missing.path.length;
    const echoes = extraBytes / extraPerEcho;
    return extraPerEcho === 0 ? extraBytes === 0 : Number.isInteger(echoes) && echoes >= 1 && echoes <= MAX_ECHOES;
  });
}

export function isSameAsMissing(
  path: string,
  page: Page | undefined,
  missing: MissingPage,
  seed: Page | undefined,
): boolean {
  // Every URL of a single-page app gives the same shell.
  if (page?.kind !== 'document' || page.shell) return false;
  if (page.fingerprint === missing.fingerprint) return true;
  if (page.title !== missing.title || page.headingHash !== missing.headingHash) return false;
  // A title and a heading that the seed has too belong to the site's template, and prove nothing.
  const isLikeSeed =
    seed?.kind === 'document' &&
    seed.title === page.title &&
    (!page.headingHash || seed.headingHash === page.headingHash);
  return !isLikeSeed && differsByEcho(path, page, missing);
}

/**
 * A function that says whether an otherwise indexable page is a soft 404. Of those that match, the one nearest the
 * seed is not, since many sites answer an unknown URL with their home page.
 */
export function findSoft404s(
  { site, pages, links, seedChain, missingPage }: SiteFacts,
  context: VerdictContext,
): (id: number, path: string, page: Page) => boolean {
  if (!missingPage) return () => false;
  const seed = pages.pageOf(seedChain.at(-1) ?? 0);
  let nearest: { id: number; path: string; depth: number } | undefined;
  for (const { id, path, page, previous } of pages.all()) {
    // The page that stayed last time keeps its place while it gives no answer, so that no other steps in for a night.
    const lastRead = page?.kind === 'document' || !previous?.listed ? page : pages.lastDocumentOf(id);
    if (!page || !lastRead || !isSameAsMissing(path, lastRead, missingPage, seed)) continue;
    if (page.kind === 'document' && pageVerdict(site.at(path), page, context)) continue;
    const depth = links.depthOf(id) ?? Number.POSITIVE_INFINITY;
    if (!nearest || depth < nearest.depth || (depth === nearest.depth && isPreferred(path, nearest.path)))
      nearest = { id, path, depth };
  }
  return (id, path, page) => id !== nearest?.id && isSameAsMissing(path, page, missingPage, seed);
}
