// Pages that answer 200 with what the site serves for a URL that cannot exist.

import { unescape as decodeLoosely } from 'node:querystring';
import type { DocumentPage, Page } from '../model/page.ts';
import type { Checks, Verdict } from '../model/verdict.ts';
import { withoutQuery } from '../url/normalise.ts';
import type { MissingPage, SiteFacts } from './context.ts';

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

function isSameAsMissing(path: string, page: DocumentPage, missing: MissingPage, seed: Page | undefined): boolean {
  // Every URL of a single-page app gives the same shell.
  if (page.shell) return false;
  // An error page offers a way back to the site. One that leads only deeper is a section that takes any path.
  if (page.isSelfContained) return false;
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
 * A function that says whether a page is a soft 404. Many sites answer an unknown URL with their home page or the
 * seed, so those two are spared, and their other spellings remain duplicates.
 */
export function createSoft404Test(
  { pages, seedChain, missingPage }: SiteFacts,
  duplicates: Map<number, Checks>,
): (id: number, path: string, page: DocumentPage) => boolean {
  if (!missingPage) return () => false;
  const seed = pages.pageOf(seedChain.at(-1) ?? 0);
  const isSpared = (id = 0): boolean => seedChain.includes(id) || id === pages.idOf('/');
  return (id, path, page) =>
    isSameAsMissing(path, page, missingPage, seed) &&
    !isSpared(id) &&
    !duplicates.get(id)?.some(({ original }) => isSpared(original));
}
