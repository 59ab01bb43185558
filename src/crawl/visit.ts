// One task to one visit: fetch, then parse. This is the part that can run on another machine.

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Browser } from '../fetch/browser/browser.ts';
import { mergeCookies } from '../fetch/cookie-gate.ts';
import type { BodyPlanner } from '../fetch/exchange.ts';
import type { SiteClient } from '../fetch/site-client.ts';
import { MAX_HTML_BYTES } from '../model/limits.ts';
import type { PageUrl, Validators } from '../model/page.ts';
import { mediaTypeOf, type Reply } from '../model/reply.ts';
import type { Task, Visit, Visitor } from '../model/visit.ts';
import { kindOfType, sniffKind } from '../page/content-type.ts';
import { dropRobotsRules } from '../page/directives.ts';
import { PDF_SAMPLE_BYTES, signalsOf } from '../page/document.ts';
import { createParser, type ParseOptions, parseReply } from '../page/parse-reply.ts';
import { BODY_SAMPLE, isRedirect } from '../page/replies.ts';
import { clockLeadOf } from '../page/site-clock.ts';
import { parseRobots, type Robots } from '../robots/rules.ts';
import { followOwnRedirects } from './own-redirects.ts';
import { createRenderer } from './rendering/renderer.ts';
import type { ParserThreads } from './threads/pool.ts';

/** What a visitor must know of a site. Plain JSON without secrets, so that it can travel to a worker. */
export interface VisitSetup {
  parseOptions: ParseOptions;
  /** robots.txt in base64, for the requests that a visit makes besides the page's own. Absent when it is disregarded. */
  robots?: string;
  /** The patterns of `--exclude` and `--keep`, for a rendered page's requests. */
  exclude?: readonly string[];
  keep?: readonly string[];
}

/** What a visitor works with, on the machine where it runs. */
export interface VisitTools {
  client: SiteClient;
  /** Resolves when the site's pace allows one more request, besides the page's own. */
  waitForPermit(): Promise<void>;
  /** The time that a page gets to settle in the browser. */
  timeoutMs: number;
  /** Needed when pages are rendered. */
  browser?: Browser;
  /** Without them, every reply is read on this thread. */
  threads?: ParserThreads;
}

/** From this wait on, it is the site that binds, and not our reading. */
const OVERLAP_FROM_MS = 20;
/** After this many pages that needed no browser, the next is read as if it needed none either. */
const PAGES_TO_EXPECT_NO_SHELL = 20;
/** Optional, since undici fails a 304 that gives the page's Content-Length. */
const NO_BODY = { maxBytes: 0, optional: true };
const WHOLE_PAGE = { maxBytes: MAX_HTML_BYTES };
const PDF_SAMPLE = { maxBytes: 4 * PDF_SAMPLE_BYTES };
/** Sniffing waits for this much, since a page may open with a little white space. */
const MIN_SNIFF_BYTES = 512;

const planBody: BodyPlanner = (status, headers, firstChunk) => {
  if (status === 304) return NO_BODY;
  if (status !== 200) return BODY_SAMPLE;
  let kind = kindOfType(mediaTypeOf(headers));
  if (kind === 'unknown' && firstChunk && firstChunk.length >= MIN_SNIFF_BYTES && !headers['content-encoding'])
    kind = sniffKind(firstChunk);
  if (kind === 'pdf') return PDF_SAMPLE;
  return kind === 'other' ? BODY_SAMPLE : WHOLE_PAGE;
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

export async function createVisitor(setup: VisitSetup, tools: VisitTools): Promise<Visitor> {
  const { parseOptions } = setup;
  const parser = await createParser(parseOptions);
  const renderer = parseOptions.render && createRenderer(setup, tools, parser);
  let pagesSinceRendering = 0;

  /** `freeSlot` lets the next request go out before this page is read. */
  async function readPage(url: PageUrl, reply: Reply, freeSlot?: () => void): Promise<Visit> {
    // Any other reply may tell the throttle to slow down, so it keeps its slot.
    if (reply.status !== 200) return parseReply(url, reply, parser);
    const thread = tools.threads?.choose(reply.body.length);
    if (thread) {
      freeSlot?.();
      return thread.read(url, reply);
    }
    if (freeSlot && reply.waitedMs > OVERLAP_FROM_MS) {
      freeSlot();
      // One turn for the throttle to hand the request over, and one for the connection to send it.
      await nextTurn();
      await nextTurn();
    }
    return parseReply(url, reply, parser);
  }

  /** Rendering needs the body and the slot, both of which the quick way of reading gives up. */
  async function readOrRender(task: Task, reply: Reply, cookie?: string, freeSlot?: () => void): Promise<Visit> {
    if (!renderer) return readPage(task.url, reply, freeSlot);
    const expectsNoShell = pagesSinceRendering++ >= PAGES_TO_EXPECT_NO_SHELL && !renderer.wantsAnyPage(task);
    const isQuick = expectsNoShell && tools.threads !== undefined;
    const served = isQuick ? await readPage(task.url, reply, freeSlot) : parseReply(task.url, reply, parser);
    if (!(await renderer.takes(task, served))) return served;
    if (!renderer.wantsAnyPage(task)) pagesSinceRendering = 0;
    return isQuick ? { ...served, needsAnotherTurn: true } : renderer.render(task, reply, served, cookie);
  }

  let robots: Robots | undefined;
  const readRobots = (): Robots =>
    (robots ??= parseRobots(Buffer.from(setup.robots ?? '', 'base64'), `${parser.site.origin}/robots.txt`));

  async function readReply(task: Task, reply: Reply, cookie?: string, freeSlot?: () => void): Promise<Visit> {
    const { validators } = task;
    const { waitedMs } = reply;
    if (parseOptions.blanketRules) dropRobotsRules(reply.headers, parseOptions.blanketRules);
    if (reply.status === 304 && validators) {
      return {
        page: { kind: 'unchanged', headersChanged: signalsOf(reply.headers) !== validators.signals },
        waitedMs,
        clockLeadMs: clockLeadOf(reply),
      };
    }
    const visit = await readOrRender(task, reply, cookie, freeSlot);
    visit.waitedMs = waitedMs;
    visit.clockLeadMs = clockLeadOf(reply);
    return visit;
  }

  return async (task, cookie, onDownloaded) => {
    const headers = task.validators && conditionalHeaders(task.validators);
    const get = (address: string, sent?: string) =>
      tools.client.get(address, planBody, sent ? { ...headers, cookie: sent } : headers);
    const reply = await get(task.url, cookie);
    if (reply.kind === 'failure') return { page: reply };
    if (!isRedirect(reply.status)) return readReply(task, reply, cookie, onDownloaded);

    const cookieWith = (added: string[]): string => mergeCookies(cookie ? cookie.split('; ') : [], added).join('; ');
    const { answer, cookies } = await followOwnRedirects(task.url, reply, {
      site: parser.site,
      robots: readRobots,
      get: (address, added) => tools.waitForPermit().then(() => get(address, cookieWith(added))),
    });
    if (answer.kind !== 'reply') return { page: answer };
    const visit = await readReply(task, answer, cookieWith(cookies), onDownloaded);
    if (visit.cookies) visit.cookies = mergeCookies(cookies, visit.cookies);
    return visit;
  };
}
