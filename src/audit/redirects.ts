// Redirects that lead to no page that can stand in for the URL.

import type { RedirectPage } from '../model/page.ts';
import { isPrivateHost } from '../url/address.ts';
import { withoutQuery } from '../url/normalise.ts';
import { stemOf } from '../url/shapes.ts';
import { isSameHost, type Site } from '../url/site.ts';
import { MARK, type UrlIndex } from './url-index.ts';

/** A few paths such as /home and /logout rightly lead to the home page. */
export const MIN_SENT_HOME = 5;
/** The home page under another name, or in a language that the site no longer has. */
export const HOME_ALIAS =
  /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?)?(?:\/(?:home|index|start|log-?(?:in|out)|sign-?(?:in|out))(?:\.\w+)?)?$/i;

/** Why no visitor can follow this redirect, if none can. */
export function redirectDefect(
  { status, location, target }: RedirectPage,
  site: Site,
  sisterHosts: string[],
): { cause: string; evidence: string } | undefined {
  if (location === '')
    return { cause: 'no address', evidence: `HTTP ${status} with no Location, or with no http(s) address in it` };
  if (target) return undefined;
  const to = new URL(location);
  if (sisterHosts.includes(to.host)) return undefined;
  const own = [new URL(site.origin), new URL(site.publicBase)];
  const isOtherPort =
    to.port !== '' && own.some((url) => isSameHost(url, to)) && own.every(({ port }) => port !== to.port);
  if (!isOtherPort && !(isPrivateHost(to.hostname) && !own.some(({ hostname }) => isPrivateHost(hostname))))
    return undefined;
  return {
    cause: `the inner address ${to.host}`,
    evidence: `HTTP ${status} to ${location}, which is not the site's public address`,
  };
}

/** Marks the URLs that redirect to the home page, if there are many. Google takes those for soft 404s. */
export function markSentHome(index: UrlIndex, homeIds: number[], pathOf: (id: number) => string): void {
  const homeStems = homeIds.map((id) => stemOf(pathOf(id)));
  const ids: number[] = [];
  const paths = new Set<string>();
  for (let id = 1; id < index.size; id++) {
    if (!index.has(id, MARK.redirect) || !homeIds.includes(index.redirectEndOf(id))) continue;
    const path = pathOf(id);
    if (homeStems.includes(stemOf(path)) || HOME_ALIAS.test(stemOf(path))) continue;
    ids.push(id);
    if (paths.size < MIN_SENT_HOME) paths.add(withoutQuery(path));
  }
  if (paths.size >= MIN_SENT_HOME) for (const id of ids) index.mark(id, MARK.sentHome);
}
