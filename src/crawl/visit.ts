// One task to one visit: fetch, then parse. This is the part that can run on another machine.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Browser } from '../fetch/browser/browser.ts';
import type { BodyPlanner } from '../fetch/exchange.ts';
import type { HttpClient } from '../fetch/http-client.ts';
import { MAX_HTML_BYTES } from '../model/limits.ts';
import type { Extra, PageUrl, Validators, Visit, Visitor } from '../model/page.ts';
import { mediaTypeOf, type Reply } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import { compileContentSelector } from '../parse/content-selector.ts';
import { kindOfType, sniffKind } from '../parse/content-type.ts';
import { type DocumentReader, PDF_SAMPLE_BYTES, readHtml, readPdf, signalsOf } from '../parse/document.ts';
import { redirectTo } from '../parse/redirect.ts';
import { LinkResolver } from '../url/link-resolver.ts';
import { Site, type SiteAddress } from '../url/site.ts';
import { createRenderer } from './rendering.ts';
import { cookiesOf, errorVisitOf, GLANCE, isRedirect, locationOf } from './replies.ts';

/** All that decides which facts a reply yields. A page stored under another reading is downloaded again. */
export interface Reading {
  site: SiteAddress;
  contentSelector?: string;
  extras?: Extra[];
  /** Absent when no page is rendered. */
  render?: 'auto' | 'always';
}

/** What a visitor must know of a site. Plain JSON without secrets, so that it can travel to a worker. */
export interface VisitSetup {
  reading: Reading;
  /** robots.txt in base64, for the requests that a rendered page makes. Absent when there are none, or it is disregarded. */
  robots?: string;
}

/** What a visitor works with, on the machine where it runs. */
export interface VisitTools {
  client: HttpClient;
  /** Resolves when the site's pace allows one more request, besides the page's own. */
  waitTurn(): Promise<void>;
  /** The time that a page gets to settle in the browser. */
  timeoutMs: number;
  /** Needed when pages are rendered. */
  browser?: Browser;
}

const OVERLAP_FROM_MS = 20;
const WHOLE_PAGE = { maxBytes: MAX_HTML_BYTES };
const PDF_SAMPLE = { maxBytes: 4 * PDF_SAMPLE_BYTES };
/** Sniffing waits for this much, since a page may open with a little white space. */
const MIN_SNIFF_BYTES = 512;

const planBody: BodyPlanner = (status, headers, firstChunk) => {
  if (status !== 200) return GLANCE;
  let kind = kindOfType(mediaTypeOf(headers));
  if (kind === 'unknown' && firstChunk && firstChunk.length >= MIN_SNIFF_BYTES && !headers['content-encoding'])
    kind = sniffKind(firstChunk);
  if (kind === 'pdf') return PDF_SAMPLE;
  return kind === 'other' ? GLANCE : WHOLE_PAGE;
};

function conditionalHeaders({ etag, lastModified }: Validators): Record<string, string> {
  const headers: Record<string, string> = {};
  if (etag) {
    // Apache adds a suffix to the tag of a compressed page, yet compares without it.
    const bare = etag.replace(/-(?:gzip|br)"$/, '"');
    headers['if-none-match'] = bare === etag ? etag : `${etag}, ${bare}`;
  }
  if (lastModified) headers['if-modified-since'] = lastModified;
  return headers;
}

function readReply(url: PageUrl, reply: Reply, reader: DocumentReader): Visit {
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

export async function createVisitor(setup: VisitSetup, tools: VisitTools): Promise<Visitor> {
  const { reading } = setup;
  const site = new Site(reading.site);
  const selector = reading.contentSelector;
  const content = selector === undefined ? undefined : { selector, select: await compileContentSelector(selector) };
  const reader = { site, resolver: new LinkResolver(site), content, extras: reading.extras };
  const render = reading.render && createRenderer(setup, tools, reader);

  return async ({ url, validators }, cookie, onDownloaded) => {
    const headers = validators && conditionalHeaders(validators);
    const reply = await tools.client.get(url, planBody, cookie ? { ...headers, cookie } : headers);
    if (reply.kind === 'failure') return { page: reply };
    const { waitedMs } = reply;
    if (reply.status === 304 && validators) {
      return { page: { kind: 'unchanged', headersChanged: signalsOf(reply.headers) !== validators.signals }, waitedMs };
    }
    // When the wait for the site is what binds, the next request goes out before this page is parsed.
    if (onDownloaded && !render && reply.status === 200 && waitedMs > OVERLAP_FROM_MS) {
      onDownloaded();
      // One turn for the pacer to hand the request over, and one for the connection to send it.
      await nextTurn();
      await nextTurn();
    }
    const served = readReply(url, reply, reader);
    const visit = render ? await render(url, reply, served, cookie) : served;
    visit.waitedMs = waitedMs;
    return visit;
  };
}
