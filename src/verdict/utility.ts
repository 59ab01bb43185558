// Pages that have nothing for a searcher: forms to sign in or up, carts, and search forms and their results.

import type { DocumentPage } from '../model/page.ts';
import type { FailedCheck } from '../model/verdict.ts';

const MAX_DENIAL_BYTES = 1000;
const MAX_BARE_FORM_BYTES = 300;

const EVIDENCE: Record<NonNullable<DocumentPage['purpose']>, string> = {
  account: 'it is a form to sign in or to open an account',
  cart: "it is a visitor's cart or list",
  search: 'it is a search form or its results',
};

/** A box to sign in that the seed has too is part of the site's template. */
function asksToSignIn(page: DocumentPage, seed: DocumentPage): boolean {
  const { passwordFields = 0, textBytes = 0, title, headingHash, isListing, picturesHash } = page;
  if (passwordFields <= (seed.passwordFields ?? 0)) return false;
  const isUnnamed = title === seed.title && (headingHash === undefined || headingHash === seed.headingHash);
  return isUnnamed ? textBytes <= MAX_DENIAL_BYTES : textBytes <= MAX_BARE_FORM_BYTES && !isListing && !picturesHash;
}

export function utilityCheck(page: DocumentPage, seed: DocumentPage | undefined): FailedCheck | undefined {
  const purpose = page.purpose ?? (seed && asksToSignIn(page, seed) ? 'account' : undefined);
  return purpose && { reason: 'utility', evidence: EVIDENCE[purpose] };
}
