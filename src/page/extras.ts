// Facts that only some runs need: the audit's, and those of the sitemap extensions.
import { decodeHTML } from 'entities/decode';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { Alternate, DocumentPage, Extra, PageDetails, PageUrl } from '../model/page.ts';
import { firstHeader, type Headers } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import { normaliseUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import { readArticle } from './article.ts';
import type { Element, Scan } from './html/scanner.ts';
import { isAlternate, type LinkTag } from './link-tags.ts';
import { readImages, readVideos, type UrlResolver } from './media.ts';
import type { PageLinks } from './page-links.ts';

export interface ExtraSources {
  url: PageUrl;
  scan: Scan;
  headers: Headers;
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
      url: own ?? normaliseUrl(url),
      onSite: own !== undefined,
    };
  });
  return alternates.length === 0 ? undefined : alternates;
}

/** A media file's address keeps every parameter, since those often sign or size it. */
function mediaResolver({ pageLinks }: ExtraSources): UrlResolver {
  return (href) => {
    const url = href?.trim() ? pageLinks.absolute(href) : undefined;
    const spelled = url && normaliseUrl(url);
    return spelled && spelled.length <= MAX_URL_LENGTH ? spelled : undefined;
  };
}

export const needsMedia = (wanted: readonly Extra[] = []): boolean =>
  wanted.includes('images') || wanted.includes('videos');

export function readExtras(wanted: readonly Extra[], sources: ExtraSources): Partial<DocumentPage> {
  const extras: Partial<DocumentPage> = {};
  if (wanted.includes('details')) extras.details = readDetails(sources);
  if (wanted.includes('alternates')) extras.alternates = readAlternates(sources);
  const { url, scan, headers } = sources;
  const resolve = mediaResolver(sources);
  if (wanted.includes('images')) extras.images = readImages(scan.elements, resolve).filter((image) => image !== url);
  if (wanted.includes('videos')) extras.videos = readVideos(scan, url, resolve);
  if (wanted.includes('article')) extras.article = readArticle(scan, firstHeader(headers, 'content-language'));
  return extras;
}
