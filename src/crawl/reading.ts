// From a reply to a visit. This is the part that can run on another thread.
import type { Extra, PageUrl, Visit } from '../model/page.ts';
import { mediaTypeOf, type Reply } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import { compileContentSelector } from '../parse/content-selector.ts';
import { kindOfType, sniffKind } from '../parse/content-type.ts';
import { type DocumentReader, readHtml, readPdf } from '../parse/document.ts';
import { redirectTo } from '../parse/redirect.ts';
import { LinkResolver } from '../url/link-resolver.ts';
import { Site, type SiteAddress } from '../url/site.ts';
import { cookiesOf, errorVisitOf, isRedirect, locationOf } from './replies.ts';

/** All that decides which facts a reply yields. A page stored under another reading is downloaded again. */
export interface Reading {
  site: SiteAddress;
  contentSelector?: string;
  extras?: Extra[];
  /** Absent when no page is rendered. */
  render?: 'auto' | 'always';
}

export async function createReader({
  site: address,
  contentSelector: selector,
  extras,
}: Reading): Promise<DocumentReader> {
  const site = new Site(address);
  const content = selector === undefined ? undefined : { selector, select: await compileContentSelector(selector) };
  return { site, resolver: new LinkResolver(site), content, extras };
}

export function readReply(url: PageUrl, reply: Reply, reader: DocumentReader): Visit {
  const { status } = reply;
  const error = errorVisitOf(reply);
  if (error) return error;
  if (isRedirect(status))
    return { page: redirectTo(locationOf(reply, url), status, url, reader.site), cookies: cookiesOf(reply) };
  if (status === 304)
    return { page: { kind: 'failure', message: 'HTTP 304 to a request that was not conditional', retryable: true } };
  const contentType = mediaTypeOf(reply.headers);
  const declared = status === 200 ? kindOfType(contentType) : 'other';
  const kind = declared === 'unknown' ? sniffKind(reply.body) : declared;
  if (kind === 'html') return readHtml(url, reply, reader);
  if (kind === 'pdf') return readPdf(url, reply, reader);
  return { page: { kind: 'other-content', status, contentType: shorten(contentType, 80) } };
}
