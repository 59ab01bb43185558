// From a served page to the facts about the same page after its scripts have run.
import { type FailedRequest, PageRequests, type SiteAccess } from '../../fetch/browser/page-requests.ts';
import { createRequestRules } from '../../fetch/browser/request-rules.ts';
import { ScriptCache } from '../../fetch/browser/script-cache.ts';
import type { Rendering } from '../../fetch/browser/tab.ts';
import { MAX_HTML_BYTES } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import { allHeaders, mediaTypeOf, type Reply } from '../../model/reply.ts';
import { shorten } from '../../model/text.ts';
import type { Task, Visit } from '../../model/visit.ts';
import { type PageParser, readHtml } from '../../page/document.ts';
import { decodeAndScan } from '../../page/html/encoding.ts';
import { redirectTo } from '../../page/redirect.ts';
import { errorVisitOf } from '../../page/replies.ts';
import { parseRobots } from '../../robots/rules.ts';
import { parseHttpUrl, withoutQuery } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import type { VisitSetup, VisitTools } from '../visit.ts';
import { linksOf, renderedVisitOf } from './compare.ts';

export interface Renderer {
  /** Whether the task's page is rendered even if it is no shell. */
  wantsAnyPage(task: Task): boolean;
  /** Whether the served page is to be rendered. A shell that cannot be is told why. */
  takes(task: Task, served: Visit): Promise<boolean>;
  /** Gives the visit that stands in place of `served`. */
  render(task: Task, reply: Reply, served: Visit, cookie?: string): Promise<Visit>;
}

const withType = (reply: Reply, contentType: string): Reply => ({
  ...reply,
  headers: { ...reply.headers, 'content-type': contentType },
});

/** Where a script sent the visitor. A router that only tidies the query or the fragment has sent nobody anywhere. */
function scriptRedirectOf({ leftFor, address }: Rendering, url: PageUrl, site: Site): URL | undefined {
  if (leftFor && (site.own(leftFor) !== url || leftFor.origin !== site.origin)) return leftFor;
  const shown = parseHttpUrl(address);
  return shown && withoutQuery(site.own(shown) ?? '') !== withoutQuery(url) ? shown : undefined;
}

/** The query is left out, since it can hold a key. */
const requestThat = (url: string, outcome: string): string =>
  `its request for ${shorten(withoutQuery(url))} ${outcome}`;

const describeFailed = ({ url, result }: FailedRequest): string =>
  requestThat(url, `failed (${result.kind === 'failure' ? result.message : `HTTP ${result.status}`})`);

function withheldVisitOf({ url, evidence }: NonNullable<PageRequests['withheld']>): Visit {
  const message = `it stayed empty, as ${requestThat(url, `was not sent (${evidence})`)}`;
  const advice = 'If that request only reads data, see that no --exclude matches it, or name it with --keep.';
  return { page: { kind: 'failure', message, advice, retryable: false } };
}

function failedVisitOf(request: FailedRequest): Visit {
  const { result } = request;
  const message = `it stayed empty, as ${describeFailed(request)}`;
  if (result.kind === 'failure') return { page: { ...result, message } };
  return { page: { kind: 'failure', message, retryable: true }, retryAfterMs: errorVisitOf(result)?.retryAfterMs };
}

export function createRenderer(
  { parseOptions, robots, exclude, keep }: VisitSetup,
  tools: VisitTools,
  parser: PageParser,
): Renderer {
  const { browser, client, timeoutMs } = tools;
  if (!browser) throw new Error('Rendering needs a browser among the tools.');
  const { site } = parser;
  const rules = parseRobots(Buffer.from(robots ?? '', 'base64'), `${site.origin}/robots.txt`);
  const access: SiteAccess = {
    client,
    scripts: new ScriptCache(),
    isAllowed: (url) => rules.isAllowed(url, ROBOTS_TOKEN),
    refusalOf: createRequestRules(site, exclude, keep),
    waitForPermit: () => tools.waitForPermit(),
  };

  const wantsAnyPage = (task: Task): boolean =>
    parseOptions.render === 'always' ||
    task.render === 'yes' ||
    (parseOptions.render === 'adaptive' && task.render !== 'no');

  const takes: Renderer['takes'] = async (task, { page, scripts }) => {
    if (page.kind !== 'document' || page.type !== 'html') return false;
    if (!page.shell) {
      if (parseOptions.render !== 'adaptive') return wantsAnyPage(task);
      if (scripts !== undefined && !wantsAnyPage(task)) page.mayNeedScripts = true;
      return scripts !== undefined && wantsAnyPage(task);
    }
    const obstacle = parseOptions.render === 'if-able' ? await browser.obstacle() : undefined;
    // Without validators it is downloaded again, and so rendered as soon as there is a browser.
    if (obstacle) Object.assign(page, { noBrowser: obstacle, validators: undefined });
    return obstacle === undefined;
  };

  const render: Renderer['render'] = async (task, reply, served, cookie) => {
    const { url } = task;
    const isShell = served.page.kind === 'document' && served.page.shell;
    const isSample = parseOptions.render === 'adaptive' && task.render !== 'yes' && !isShell;
    const { encoding, scan } = decodeAndScan(reply.body, allHeaders(reply.headers, 'content-type').at(-1));
    const type = mediaTypeOf(reply.headers) === 'application/xhtml+xml' ? 'application/xhtml+xml' : 'text/html';
    const checksStyles = scan.elements.some(({ name, attributes }) => name === 'link' && attributes.integrity);
    const job = {
      url,
      reply: withType(reply, `${type}; charset=${encoding}`),
      userAgent: client.userAgent,
      timeoutMs,
      checksStyles,
    };
    let requests: PageRequests | undefined;
    const rendering = await browser.render(() => {
      if (requests?.aborted) throw requests.aborted.reason;
      requests = new PageRequests(access, cookie);
      return { ...job, requests };
    });
    if (requests?.aborted) throw requests.aborted.reason;
    if (rendering.kind === 'failure') return isSample ? served : { page: rendering };

    const body = Buffer.from(rendering.html);
    const truncated = reply.truncated || body.length >= MAX_HTML_BYTES;
    const visit = readHtml(url, { ...withType(reply, 'text/html; charset=utf-8'), body, truncated }, parser);
    // Before the redirect, since an app may answer a failed request by leaving for its error page.
    if (visit.page.kind === 'document' && visit.page.shell && rendering.failedRequest)
      return failedVisitOf(rendering.failedRequest);
    if (
      visit.page.kind === 'document' &&
      visit.page.shell &&
      requests?.withheld &&
      linksOf(visit).length <= linksOf(served).length
    )
      return withheldVisitOf(requests.withheld);
    const location = scriptRedirectOf(rendering, url, site);
    if (location) return { page: redirectTo(location, reply.status, url, site), scripts: served.scripts };
    const isExact = (address: string): boolean => site.isExactOrigin(new URL(address));
    const failedRequest = rendering.failedRequest ?? requests?.refusedRequest;
    return renderedVisitOf(served, visit, {
      isSample,
      failedPart: failedRequest && describeFailed(failedRequest),
      servedTextBytes: scan.mainText.length,
      requests: [...(requests?.asked ?? [])].flatMap((address) => (isExact(address) && site.parse(address)) || []),
      largeScripts: requests?.largeScripts ?? [],
    });
  };

  return { wantsAnyPage, takes, render };
}
