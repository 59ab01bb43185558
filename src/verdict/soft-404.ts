// Pages that answer 200 with what the site serves for a URL that cannot exist.

import { unescape as decodeLoosely } from 'node:querystring';
import type { MissingPage } from '../model/lessons.ts';
import type { DocumentPage, Page } from '../model/page.ts';
import type { Verdict } from '../model/verdict.ts';
import { withoutQuery } from '../url/normalise.ts';
import { isPlain, shapeOf } from '../url/shapes.ts';
import type { SiteFacts } from './context.ts';

const SAME_AS_MISSING: Verdict = {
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

const sameAsErrorOf = (shape: string): Verdict => ({
  reason: 'not-found',
  evidence: `HTTP 200, with the same page that ${shape} gives for an id that cannot exist`,
});

/** `seed` is where the seed's redirects end. */
export function soft404Check(
  path: string,
  page: DocumentPage,
  seed: DocumentPage | undefined,
  { missingPage, lessons }: SiteFacts,
): Verdict | undefined {
  if (missingPage && isSameAsMissing(path, page, missingPage, seed)) return SAME_AS_MISSING;
  const shape = isPlain(path) ? undefined : shapeOf(path);
  const error = shape === undefined ? undefined : lessons.errorPages[shape];
  const isError = error?.fingerprint === page.fingerprint && error.picturesHash === page.picturesHash && !page.shell;
  return shape !== undefined && isError ? sameAsErrorOf(shape) : undefined;
}
