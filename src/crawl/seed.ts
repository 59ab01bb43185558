import { adviceOn } from '../fetch/robots-file.ts';
import { describeFailure, isUnchecked, suspicionOf } from '../model/answers.ts';
import { failure } from '../model/errors.ts';
import type { PageUrl } from '../model/page.ts';
import type { Visit } from '../model/visit.ts';
import { isSameHost, type Site } from '../url/site.ts';

/** Ends a crawl whose seed lives at another origin of the same host. The crawl then starts again there. */
export class SeedMoved extends Error {
  readonly location: URL;

  constructor(location: URL) {
    super(`moved to ${location.href}`);
    this.location = location;
  }
}

/** Throws when the crawl cannot go on from this answer to its seed. Gives the next seed after a redirect. */
export function followSeed(url: PageUrl, answer: Visit['page'], site: Site): PageUrl | undefined {
  const page = suspicionOf(answer)?.redirect ?? answer;
  // The other pages show whether the whole site is behind a notice.
  if (suspicionOf(page)) return undefined;
  if (isUnchecked(page)) throw failure(`Cannot crawl ${url}: ${describeFailure(page)}. ${adviceOn(page)}`);
  if (page.kind !== 'redirect' || page.location === '') return undefined;
  const location = new URL(page.location);
  if (location.origin === site.origin) return page.target;
  if (isSameHost(location, new URL(url))) throw new SeedMoved(location);
  if (page.target) return page.target;
  throw failure(`${url} redirects to another host: ${page.location}. If that is your site, crawl that address.`);
}
