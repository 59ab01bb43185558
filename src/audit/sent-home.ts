// Whether a URL is sent to a home page that cannot stand in for it. Google takes that for a soft 404.
import { stemOf } from '../url/shapes.ts';
import { PAGE_ID } from './content/canonical-mismatch.ts';
import { HOME_ALIAS } from './redirects.ts';

const LANGUAGE_HOME = /^\/[a-z]{2}(?:[-_][a-z]{2,4})?$/;

/** A path's stem, less the path that the site is published under. */
function stemBelow(path: string, basePath: string): string {
  const [stem, base] = [stemOf(path), stemOf(basePath)];
  return `${stem}/`.startsWith(`${base}/`) ? stem.slice(base.length) : stem;
}

export const isHomeAlias = (path: string, basePath: string): boolean =>
  HOME_ALIAS.test(stemBelow(path, basePath)) && !PAGE_ID.test(path);

/** `/de` may be a page like any other. It is a home page for the paths below it, and when `isHub` says that it is one. */
export function isSentHome(from: string, to: string, basePath: string, isHub: boolean): boolean {
  if (isHomeAlias(from, basePath) || PAGE_ID.test(to)) return false;
  const end = stemBelow(to, basePath);
  return end === '' || (LANGUAGE_HOME.test(end) && (isHub || stemBelow(from, basePath).startsWith(`${end}/`)));
}
