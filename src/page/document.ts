// From a 200 reply to the facts about its page.
import {
  type DocumentPage,
  directiveFor,
  type Extra,
  type PageUrl,
  type Validators,
  type Visit,
} from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import { allHeaders, escapeHeaderUrl, firstHeader, type Headers, type Reply } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import type { LinkResolver } from '../url/link-resolver.ts';
import type { Site } from '../url/site.ts';
import { readCanonical } from './canonical.ts';
import { claimDate } from './claimed-date.ts';
import type { ContentSelector } from './content-selector.ts';
import { readDirectives } from './directives.ts';
import { needsMedia, readExtras } from './extras.ts';
import { bodyHashOf, fingerprintOf } from './hashes.ts';
import { decodeAndScan } from './html/encoding.ts';
import type { Element } from './html/scanner.ts';
import { isCanonical, isFollowed, linksOfElements, linksOfHeaders } from './link-tags.ts';
import { PageLinks } from './page-links.ts';
import { redirectTo } from './redirect.ts';
import { parseRefresh, type Refresh } from './refresh.ts';
import { looksLikeShell } from './shell.ts';
import { ownModifiedDates } from './structured-data.ts';

export interface PageParser {
  site: Site;
  resolver: LinkResolver;
  content?: { selector: string; select: ContentSelector };
  extras?: readonly Extra[];
}

/** How much of a PDF is read to tell whether it changed. */
export const PDF_SAMPLE_BYTES = 1024;

/** The headers that decide indexing, as one string to compare. */
export function signalsOf(headers: Headers): string | undefined {
  const links = linksOfHeaders(headers).filter((link) => isCanonical(link) || isFollowed(link));
  return [...allHeaders(headers, 'x-robots-tag'), ...links.map((link) => link.href)].join('\n') || undefined;
}

function validatorsOf(headers: Headers): Validators | undefined {
  const etag = firstHeader(headers, 'etag');
  const lastModified = firstHeader(headers, 'last-modified');
  return etag || lastModified ? { etag, lastModified, signals: signalsOf(headers) } : undefined;
}

/** Starts a page with the facts that every document has. */
function documentOf(reply: Reply, type: DocumentPage['type'], fingerprint: string, bodyHash: string): DocumentPage {
  return {
    kind: 'document',
    type,
    fetchedAtMs: reply.receivedAtMs,
    fingerprint,
    bodyHash,
    validators: validatorsOf(reply.headers),
    headerDate: claimDate(firstHeader(reply.headers, 'last-modified'), reply),
  };
}

/** A refresh in `noscript` is for visitors without scripts, and the engines run scripts. */
function refreshOf(headers: Headers, elements: Element[]): (Refresh & { inNoscript?: boolean }) | undefined {
  const fromMetas = elements.flatMap(({ name, attributes, inNoscript }) => {
    const isRefresh = name === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh';
    const refresh = isRefresh ? parseRefresh(attributes.content) : undefined;
    return refresh ? { ...refresh, inNoscript } : [];
  });
  const fromHeader = parseRefresh(escapeHeaderUrl(firstHeader(headers, 'refresh') ?? ''));
  return fromHeader ?? fromMetas.find(({ inNoscript }) => !inNoscript) ?? fromMetas[0];
}

export function readHtml(url: PageUrl, reply: Reply, { site, resolver, content, extras }: PageParser): Visit {
  const { headers, body } = reply;
  const { encoding, utf8, scan } = decodeAndScan(body, allHeaders(headers, 'content-type').at(-1), needsMedia(extras));
  const { elements } = scan;
  const pageLinks = new PageLinks(url, elements, encoding, resolver);

  const refresh = refreshOf(headers, elements);
  const refreshUrl = refresh && pageLinks.absolute(refresh.href);
  if (refresh?.delaySeconds === 0 && !refresh.inNoscript && refreshUrl && site.own(refreshUrl) !== url) {
    return { page: redirectTo(refreshUrl, reply.status, url, site) };
  }

  const linkTags = [...linksOfHeaders(headers), ...linksOfElements(elements)];
  const directives = readDirectives(allHeaders(headers, 'x-robots-tag'), elements);
  const follow = !directiveFor(directives, 'nofollow', ROBOTS_TOKEN, reply.receivedAtMs);
  const frames = elements.flatMap(({ name, attributes }) => (name.endsWith('frame') && attributes.src) || []);
  const related = linkTags.filter((link) => isFollowed(link) || link.rels.includes('canonical'));
  pageLinks.add(scan.links, follow);
  pageLinks.add(scan.nofollowLinks, false);
  pageLinks.add([...frames, ...related.flatMap((link) => pageLinks.urlOf(link)?.href ?? [])], follow);
  if (refreshUrl) pageLinks.add([refreshUrl.href], follow);
  const { links, nofollowLinks } = pageLinks.finish();

  const selected = content?.select(utf8.toString());
  const fingerprint = fingerprintOf(scan.title, selected ?? scan.mainText);
  const ownDates = ownModifiedDates(elements).flatMap((date) => claimDate(date, reply) ?? []);
  // Filled in field by field: spreading objects here takes as long as scanning a small page.
  const page = documentOf(reply, 'html', fingerprint, bodyHashOf(body, fingerprint));
  page.title = shorten(scan.title) || undefined;
  page.fingerprintMethod = content?.selector;
  page.ownDate = ownDates.find((date) => date.trust !== 'not-credible');
  page.directives = directives;
  page.truncated = reply.truncated || undefined;
  page.overlongLinks = pageLinks.overlong || undefined;
  page.linksElsewhere = links.length === 0 ? pageLinks.otherOriginAmong(scan.links, site) : undefined;
  page.shell = looksLikeShell(scan) || undefined;
  Object.assign(
    page,
    readCanonical(url, linkTags.filter(isCanonical), site, (link) => pageLinks.urlOf(link)),
  );
  if (extras)
    Object.assign(page, readExtras(extras, { url, scan, headers, bytes: body.length, linkTags, pageLinks, site }));
  return { page, links, nofollowLinks };
}

/** A PDF is not downloaded: its size and first bytes stand for its content. */
export function readPdf(url: PageUrl, reply: Reply, { site, resolver }: PageParser): Visit {
  const { headers, body } = reply;
  const size = firstHeader(headers, 'content-length') ?? (reply.truncated ? undefined : String(body.length));
  const version = size ?? firstHeader(headers, 'last-modified') ?? '';
  const fingerprint = fingerprintOf(version, body.subarray(0, PDF_SAMPLE_BYTES));
  const directives = readDirectives(allHeaders(headers, 'x-robots-tag'));
  const canonicals = linksOfHeaders(headers).filter(isCanonical);
  const pageLinks = new PageLinks(url, [], 'utf-8', resolver);
  const follow = !directiveFor(directives, 'nofollow', ROBOTS_TOKEN, reply.receivedAtMs);
  pageLinks.add(
    canonicals.map((link) => link.href),
    follow,
  );
  // Two files can share a size and a beginning, so only one that was seen whole can be a duplicate.
  const bodyHash = reply.truncated ? fingerprintOf(url, fingerprint) : bodyHashOf(body, fingerprint);
  const page: DocumentPage = {
    ...documentOf(reply, 'pdf', fingerprint, bodyHash),
    directives,
    ...readCanonical(url, canonicals, site, (link) => pageLinks.urlOf(link)),
  };
  return { page, ...pageLinks.finish() };
}
