// Explains a URL, and follows its redirects to their end on whatever host that is.

import { PRIVATE_ADDRESS_REFUSAL } from '../../fetch/address-guard.ts';
import { hasCredentials, whyLoginStays } from '../../fetch/request-plan.ts';
import type { Explanation, Redirect } from '../../model/explanation.ts';
import { MAX_REDIRECTS } from '../../model/limits.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { isSameHost, type Site } from '../../url/site.ts';
import { unlessBrokenOff } from '../../verdict/broken-off.ts';
import { asEngineVerdict } from '../../verdict/engines.ts';
import { policyOf } from '../../verdict/policy.ts';
import { explanationOf, type OwnExplanation } from './explanation.ts';
import { fetchLivePages } from './live.ts';
import type { Origin, Origins } from './origins.ts';
import { probeFor } from './soft-404.ts';
import { shorterVariantsOf } from './stored.ts';

/** One URL on the way, with its own verdict. */
export interface RedirectHop {
  origin: Origin;
  url: PageUrl;
  page: Page;
  explanation: OwnExplanation;
}

export interface FollowedUrl {
  explanation: Explanation;
  first: RedirectHop;
  last: RedirectHop;
}

export async function explainOn(origin: Origin, url: PageUrl): Promise<RedirectHop> {
  const { live, records, plan } = origin;
  const { site, robots } = live;
  const path = site.pathOf(url);
  const history = records.historyOf(path);
  const possibleOriginals = history.stored?.possibleOriginals ?? shorterVariantsOf(path);
  const pages = await fetchLivePages(url, possibleOriginals, live, history.stored?.run.seeds ?? []);
  const nowMs = Date.now();
  const page = unlessBrokenOff(
    pages.get(url) as Page,
    () => history.crawled?.record?.content ?? history.stored?.record?.content,
    nowMs,
  );
  pages.set(url, page);
  const probe = await probeFor(page, live, history.stored);
  const explanation = explanationOf(
    url,
    { site, robots, pages, blocksOf: live.blocksOf, probe, nowMs },
    policyOf(plan.scope),
    history,
  );
  return { origin, url, page, explanation };
}

/** Where to ask for `url`. A URL under the public address of a staging copy is asked of that copy. */
export function addressOn(site: Site, url: URL): URL {
  const crawled = new URL(site.origin);
  const own = isSameHost(url, crawled) && url.port === crawled.port ? undefined : site.own(url);
  return own === undefined ? url : new URL(own);
}

async function hopAt(origins: Origins, url: URL, ledFrom?: string): Promise<RedirectHop> {
  const origin = await origins.at(url.origin, ledFrom);
  const { site } = origin.live;
  return explainOn(origin, site.own(url) ?? site.at('/'));
}

function statusOf(page: Page): number | null {
  if (page.kind === 'document') return 200;
  return 'status' in page ? page.status : null;
}

type End = Pick<Explanation, 'final' | 'finalEvidence' | 'finalEngines'>;

function endAt({ page, explanation }: RedirectHop, finalEvidence = explanation.evidence): End {
  const { url, indexable, reason, engines } = explanation;
  return { final: { url, status: statusOf(page), indexable, reason }, finalEvidence, finalEngines: engines };
}

function endUnasked(url: string, evidence: string): End {
  const verdict = asEngineVerdict({ reason: 'not-checked', evidence });
  return {
    final: { url, status: null, indexable: false, reason: verdict.reason },
    finalEvidence: evidence,
    finalEngines: { googlebot: verdict, bingbot: verdict },
  };
}

/** Why a redirect is not followed, if it is not. */
async function refusalToFollow(
  origins: Origins,
  { origin, url }: RedirectHop,
  target: URL,
): Promise<string | undefined> {
  const from = new URL(url);
  if (target.origin === from.origin) return undefined;
  // Without its login the site would give another answer than a visitor gets, and a crawl stops here too.
  const isDowngrade = from.protocol === 'https:' && target.protocol === 'http:' && isSameHost(from, target);
  if (isDowngrade && hasCredentials(origin.plan.requests)) return whyLoginStays(from, target);
  return (await origins.mayLead(from.origin, target)) ? undefined : PRIVATE_ADDRESS_REFUSAL;
}

export async function followUrl(origins: Origins, url: URL): Promise<FollowedUrl> {
  const first = await hopAt(origins, url);
  const redirects: Redirect[] = [];
  const seen = new Set([first.url]);
  let last = first;
  const finish = (end: End): FollowedUrl => ({
    explanation: { ...first.explanation, redirects, ...end, suggestion: null },
    first,
    last,
  });

  while (last.page.kind === 'redirect') {
    const location = parseHttpUrl(last.page.location);
    if (!location) break;
    if (redirects.length === MAX_REDIRECTS) return finish(endAt(last, `more than ${MAX_REDIRECTS} redirects in a row`));
    const { site } = last.origin.live;
    const target = addressOn(site, location);
    const hop = { url: last.explanation.url, status: last.page.status };
    const refusal = await refusalToFollow(origins, last, target);
    if (refusal) {
      redirects.push({ ...hop, location: normaliseUrl(target) });
      return finish(endUnasked(normaliseUrl(target), refusal));
    }
    last = await hopAt(origins, target, site.origin);
    redirects.push({ ...hop, location: last.explanation.url });
    if (seen.has(last.url) && last.page.kind === 'redirect') return finish(endAt(last, 'the redirects form a loop'));
    seen.add(last.url);
  }
  return finish(endAt(last));
}
