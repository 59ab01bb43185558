import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { DocumentPage, PageUrl } from '../model/page.ts';
import { shorten } from '../model/text.ts';
import { normaliseUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { type LinkTag, withoutLogin } from './link-tags.ts';

type CanonicalFacts = Pick<
  DocumentPage,
  'canonical' | 'ignoredCanonical' | 'canonicalOrigin' | 'namesItself' | 'streamedCanonical'
>;

function sourceOf({ href, place }: LinkTag): string {
  const shown = shorten(withoutLogin(href));
  return place === 'header' ? `Link: <${shown}>; rel="canonical"` : `<link rel="canonical" href="${shown}">`;
}

/** Reads a page's canonical from its links. `resolve` gives the http(s) URL of one, if it has one. */
export function readCanonical(
  pageUrl: PageUrl,
  links: LinkTag[],
  site: Site,
  resolve: (link: LinkTag) => URL | undefined,
): CanonicalFacts {
  const facts: CanonicalFacts = {};
  const named = new Map<string, { onSite: boolean; source: string }>();
  for (const link of links) {
    const url = resolve(link);
    const source = sourceOf(link);
    if (!url || url.href.length > MAX_URL_LENGTH) {
      facts.ignoredCanonical ??= { kind: 'not-http', evidence: `${source} is not a usable http(s) URL` };
    } else if (link.place === 'body') {
      facts.ignoredCanonical ??= { kind: 'outside-head', evidence: `${source} stands after the end of <head>` };
    } else {
      if (link.place === 'streamed') facts.streamedCanonical = true;
      const own = site.own(url);
      if (own && !site.isExactOrigin(url)) facts.canonicalOrigin = url.origin;
      named.set(own ?? normaliseUrl(url), { onSite: own !== undefined, source });
    }
  }
  const [first, second] = named;
  if (first && second)
    facts.ignoredCanonical = { kind: 'conflict', evidence: `${first[1].source} and ${second[1].source}` };
  else if (first && first[0] !== pageUrl) facts.canonical = { url: first[0], ...first[1] };
  else if (first) facts.namesItself = true;
  return facts;
}
