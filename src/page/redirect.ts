import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { PageUrl, RedirectPage } from '../model/page.ts';
import { normaliseUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';

/** The page for a redirect from `from` to `location`, which is undefined when the site gave no http(s) address. */
export function redirectTo(location: URL | undefined, status: number, from: PageUrl, site: Site): RedirectPage {
  if (!location || location.href.length > MAX_URL_LENGTH) return { kind: 'redirect', status, location: '' };
  const target = site.own(location);
  // A redirect to the same path under another scheme or `www.` changes the origin, so it is not a loop.
  const movesAway = target === from && location.origin !== site.origin;
  return { kind: 'redirect', status, location: normaliseUrl(location), target: movesAway ? undefined : target };
}
