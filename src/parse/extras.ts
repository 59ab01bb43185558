// Facts that only some runs need: the audit's, and those of the sitemap extensions.
import { decodeHTML } from 'entities/decode';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { Alternate, DocumentPage, Extra, PageDetails } from '../model/page.ts';
import { shorten } from '../model/text.ts';
import type { Site } from '../url/site.ts';
import { sitemapSpelling } from '../url/spelling.ts';
import type { Element, Scan } from './html/scanner.ts';
import { isAlternate, type LinkTag } from './link-tags.ts';
import type { PageLinks } from './page-links.ts';

export interface ExtraSources {
  scan: Scan;
  bytes: number;
  linkTags: LinkTag[];
  pageLinks: PageLinks;
  site: Site;
}

const MAX_RESOURCES = 30;
const MAX_ALTERNATES = 300;

function resourceHrefOf({ name, attributes }: Element): string | undefined {
  if (name === 'script') return attributes.src;
  return name === 'link' && /\bstylesheet\b/i.test(attributes.rel ?? '') ? attributes.href : undefined;
}

function readDetails({ scan, bytes, pageLinks, site }: ExtraSources): PageDetails {
  const hrefs = scan.elements.flatMap((element) => resourceHrefOf(element) || []).slice(0, MAX_RESOURCES);
  const urls = hrefs.flatMap((href) => pageLinks.absolute(href) ?? []).filter((url) => site.isExactOrigin(url));
  return {
    title: shorten(scan.title),
    heading: shorten(decodeHTML(scan.headingHtml.replace(/<[^<>]*>/g, ''))),
    textBytes: scan.mainText.length,
    bytes,
    resources: urls.flatMap((url) => site.own(url) ?? []).filter((url) => url.length <= MAX_URL_LENGTH),
  };
}

/** The engines ignore an alternate outside `head`. */
function readAlternates({ linkTags, pageLinks, site }: ExtraSources): Alternate[] | undefined {
  const links = linkTags.filter((link) => isAlternate(link) && link.place !== 'body').slice(0, MAX_ALTERNATES);
  const alternates = links.flatMap((link) => {
    const url = pageLinks.urlOf(link);
    if (!url || url.href.length > MAX_URL_LENGTH) return [];
    const own = site.own(url);
    return {
      hreflang: shorten(link.attributes.hreflang ?? '', 40),
      url: own ?? sitemapSpelling(url),
      onSite: own !== undefined,
    };
  });
  return alternates.length === 0 ? undefined : alternates;
}

export function readExtras(wanted: readonly Extra[], sources: ExtraSources): Partial<DocumentPage> {
  const extras: Partial<DocumentPage> = {};
  if (wanted.includes('details')) extras.details = readDetails(sources);
  if (wanted.includes('alternates')) extras.alternates = readAlternates(sources);
  return extras;
}
