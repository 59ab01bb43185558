// Explains a URL, and follows its redirects to their end on whatever host that is.

import { PRIVATE_ADDRESS_REFUSAL } from '../../fetch/address-guard.ts';
import { hasCredentials, whyLoginStays } from '../../fetch/request-plan.ts';
import { isForbidden } from '../../model/answers.ts';
import type { Explanation, Redirect } from '../../model/explanation.ts';
import { MAX_REDIRECTS } from '../../model/limits.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { isSameHost, type Site } from '../../url/site.ts';
import { doubtAnswer, mayBeSuspect } from '../../verdict/doubt/suspect-answers.ts';
import { asEngineVerdict } from '../../verdict/engines.ts';
import { policyOf } from '../../verdict/policy.ts';
import { explanationOf, type OwnExplanation } from './explanation.ts';
import { fetchLivePages } from './live.ts';
import type { Origin, Origins } from './origins.ts';
import type { UrlHistory } from './site-records.ts';
import { probeFor } from './soft-404.ts';
import { shorterVariantsOf } from './stored.ts';

/** One URL on the way, with its own verdict. */
export interface RedirectHop {
  origin: Origin;
  url: PageUrl;
  page: Page;
  explanation: OwnExplanation;
}

export type Place = Pick<RedirectHop, 'origin' | 'url'>;

export interface FollowedUrl {
  explanation: Explanation;
  first: Place;
  last: Place;
}

/** The answer as a crawl would take it. What the other pages answer is not known here, so the last run's word stands. */
function asInCrawl(
  url: PageUrl,
  page: Page,
  { live, records, plan }: Origin,
  history: UrlHistory,
  nowMs: number,
): Page {
  const last = history.crawled ?? history.stored;
  const wasInDoubt = last?.record?.checks.some(({ reason }) => reason === 'not-checked');
  if (isForbidden(page) && last?.run.forbidsMissing && !wasInDoubt) return { ...page, meansMissing: true };
  if (!mayBeSuspect(page)) return page;
  const { known, missingPage } = records.knownAt(live.site.pathOf(url));
  const answer = { url, page, blocks: () => live.blocksOf(page), hasLinks: !wasInDoubt };
  const failure = doubtAnswer(answer, known, { nowMs, missingPage, isTrusting: plan.folder !== undefined });
  return failure && (wasInDoubt || !failure.suspicion?.redirect) ? failure : page;
}

export async function explainOn(origin: Origin, url: PageUrl): Promise<RedirectHop> {
  const { live, records, plan } = origin;
  const { site, robots } = live;
  const path = site.pathOf(url);
  const history = records.historyOf(path);
  const possibleOriginals = history.stored?.possibleOriginals ?? shorterVariantsOf(path);
  const pages = await fetchLivePages(url, possibleOriginals, live, history.stored?.run.seeds ?? []);
  const nowMs = Date.now();
  const page = asInCrawl(url, pages.get(url) as Page, origin, history, nowMs);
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
  const finish = (end: End): FollowedUrl => {
    const start = { origin: first.origin, url: first.url };
    const explanation = { ...first.explanation, redirects, ...end, suggestion: null };
    return { explanation, first: start, last: last === first ? start : { origin: last.origin, url: last.url } };
  };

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
