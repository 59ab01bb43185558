// One page in one tab: answer its requests, wait for it to settle, and read it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { MAX_HTML_BYTES } from '../../model/limits.ts';
import type { Reply } from '../../model/reply.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import { intercept } from './intercept.ts';
import type { FailedRequest, PageRequests } from './page-requests.ts';
import { type Activity, CHECKS_STYLES, INSTALL_OBSERVERS, READ_ACTIVITY, readHtmlUpTo } from './page-scripts.ts';
import { CHECK_INTERVAL_MS, Settling } from './settling.ts';
import { withTimeout } from './timeout.ts';

export interface RenderJob {
  url: string;
  /** The page as the server sent it. */
  reply: Reply;
  userAgent: string;
  timeoutMs: number;
  /** The served page has a link with `integrity`. */
  checksStyles?: boolean;
  requests: PageRequests;
}

export interface Rendering {
  kind: 'rendering';
  html: string;
  /** Where a script tried to send the browser. */
  leftFor?: URL;
  /** The address in the end, which a router may have rewritten. */
  address: string;
  failedRequest?: FailedRequest;
}

/** The time that a page gets, past its time-out, to hand over what it has. */
const GRACE_MS = 3000;
/** The navigations that count as redirects. A refresh is read from the markup, and a reload or a POST gives no new URL. */
const SCRIPT_NAVIGATIONS = new Set(['scriptInitiated', 'anchorClick', 'formSubmissionGet']);

/**
 * Googlebot does not scroll. Its viewport is about this tall, so what loads on coming into view does load. The window
 * itself stays small, as painting one of this size is slow.
 */
const VIEWPORT = { width: 1280, height: 12_000, deviceScaleFactor: 1, mobile: false, dontSetVisibleSize: true };

const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

async function evaluate<Value>(session: CDPSession, expression: string): Promise<Value> {
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', { expression, returnByValue: true });
  if (exceptionDetails) throw new Error('the document cannot be read');
  return result.value;
}

async function load(page: Page, job: RenderJob, leftMs: () => number): Promise<Rendering> {
  const { url, requests } = job;
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send('Page.getFrameTree');
  let leftFor: URL | undefined;
  session.on('Page.frameRequestedNavigation', ({ frameId, reason, disposition, url: to }) => {
    if (frameId !== frameTree.frame.id || disposition !== 'currentTab' || !SCRIPT_NAVIGATIONS.has(reason)) return;
    if (withoutFragment(to) !== url) leftFor = parseHttpUrl(to) ?? leftFor;
  });
  await Promise.all([
    session.send('Page.enable'),
    session.send('Emulation.setDeviceMetricsOverride', VIEWPORT),
    session.send('Page.addScriptToEvaluateOnNewDocument', { source: INSTALL_OBSERVERS }),
    intercept(session, job.reply, requests, async () => job.checksStyles || evaluate<boolean>(session, CHECKS_STYLES)),
  ]);
  await page.goto(url, { waitUntil: 'commit', timeout: 0 });

  const settling = new Settling();
  do await sleep(CHECK_INTERVAL_MS);
  while (!settling.isDone(await evaluate<Activity>(session, READ_ACTIVITY), requests) && !leftFor && leftMs() > 0);

  const html = await evaluate<string>(session, readHtmlUpTo(MAX_HTML_BYTES));
  const address = await evaluate<string>(session, 'location.href');
  const failedRequest = requests.failedRequest ?? (leftFor ? undefined : requests.unanswered(job.timeoutMs));
  return { kind: 'rendering', html, leftFor, address, failedRequest };
}

/** Rejects when the tab crashes or hangs. */
export function renderIn(page: Page, job: RenderJob): Promise<Rendering> {
  const startedMs = performance.now();
  const leftMs = (): number => job.timeoutMs + job.requests.throttledMs - (performance.now() - startedMs);
  const lost = new Promise<never>((_, reject) => {
    page.on('crash', () => reject(new Error('the tab died')));
    page.on('close', () => reject(new Error('the tab was closed')));
  });
  return withTimeout(() => leftMs() + GRACE_MS, Promise.race([load(page, job, leftMs), lost]));
}
