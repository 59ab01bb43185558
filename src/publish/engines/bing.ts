// The Bing Webmaster API. The key is part of every request's URL, so no URL goes into a message.

import type { EngineAccess, SitemapStatus } from '../../model/engines.ts';
import { failure, usageError } from '../../model/errors.ts';
import type { Reply } from '../../model/reply.ts';
import { withoutWww } from '../../url/site.ts';
import {
  ALREADY_EXISTS,
  BING_ENDPOINT_VARIABLE,
  describeRefusal,
  errorCodeOf,
  isTransient,
  NOT_AUTHORIZED,
} from './bing-errors.ts';
import {
  countOf,
  endpointFrom,
  type Fields,
  isoTimeOf,
  isSuccess,
  isWebUrl,
  JSON_HEADERS,
  jsonOf,
  listOf,
  quote,
  requireReply,
  textOf,
  withSlash,
} from './replies.ts';

const ENDPOINT = 'https://ssl.bing.com/webmaster/api.svc/json/';

export interface Bing {
  submit(siteUrl: string, sitemapUrl: string): Promise<void>;
  status(siteUrl: string): Promise<SitemapStatus[]>;
}

/** In `/Date(1315781995040-0700)/` the number is already UTC, so the offset changes nothing. */
const timeOf = (value: unknown): string | undefined =>
  isoTimeOf(Number(/Date\((-?\d+)/.exec(textOf(value) ?? '')?.[1]));

/** An address without the parts that people write differently for one site. */
function looseForm(url: string): string {
  const { host, pathname } = new URL(url);
  return withoutWww(host) + withSlash(pathname);
}

/** The address under which the account has `siteUrl`: a verified one first, then the same origin, then the longest. */
function closestSite(sites: Fields[], siteUrl: string): { url: string; verified: boolean } | undefined {
  const isSameOrigin = (url: string): number => Number(new URL(url).origin === new URL(siteUrl).origin);
  return sites
    .map((site) => ({ url: textOf(site.Url) ?? '', verified: site.IsVerified !== false }))
    .filter(({ url }) => isWebUrl(url) && looseForm(siteUrl).startsWith(looseForm(url)))
    .sort(
      (a, b) =>
        Number(b.verified) - Number(a.verified) ||
        isSameOrigin(b.url) - isSameOrigin(a.url) ||
        b.url.length - a.url.length,
    )[0];
}

function keyFrom(env: EngineAccess['env']): string {
  const key = env.SITETRAWL_BING_KEY?.trim();
  if (key) return key;
  throw usageError(
    'Bing needs an API key. Make one under Settings > API access in Bing Webmaster Tools, and put it in SITETRAWL_BING_KEY.',
  );
}

export function createBing({ env, call }: EngineAccess): Bing {
  const key = keyFrom(env);
  const endpoint = withSlash(endpointFrom(env, BING_ENDPOINT_VARIABLE) ?? ENDPOINT);
  const accountUrls = new Map<string, string>();

  async function send(name: string, query: string, body?: Fields): Promise<Reply> {
    const url = `${endpoint}${name}?apikey=${encodeURIComponent(key)}${query}`;
    const result = await call(
      body ? { method: 'POST', url, headers: JSON_HEADERS, body: JSON.stringify(body) } : { method: 'GET', url },
      isTransient,
    );
    return requireReply('Bing', result, [key]);
  }

  function dataOf(reply: Reply, siteUrl: string): unknown {
    const data = jsonOf(reply.body)?.d;
    if (isSuccess(reply) && data !== undefined) return data;
    throw failure(describeRefusal(reply, siteUrl, key));
  }

  /** Asks about a site, and once more under the account's address for it if Bing does not know ours. */
  async function askAbout(siteUrl: string, ask: (address: string) => Promise<Reply>): Promise<Reply> {
    const tried = accountUrls.get(siteUrl) ?? siteUrl;
    const reply = await ask(tried);
    if (errorCodeOf(reply) !== NOT_AUTHORIZED) return reply;
    const site = closestSite(listOf(dataOf(await send('GetUserSites', ''), siteUrl)), siteUrl);
    if (site && !site.verified) {
      throw failure(
        `${quote(site.url, [key])} is in the Bing account but is not verified. Publish the file that --bing-verification TOKEN writes, then press Verify in Bing Webmaster Tools.`,
      );
    }
    if (!site || site.url === tried) return reply;
    accountUrls.set(siteUrl, site.url);
    return ask(site.url);
  }

  function statusOf(feed: Fields): SitemapStatus {
    const readAt = timeOf(feed.LastCrawled);
    return {
      url: textOf(feed.Url) ?? '',
      submittedAt: timeOf(feed.Submitted),
      readAt,
      state: quote(feed.Status, [key]) || (readAt ? 'read' : 'pending'),
      urls: countOf(feed.UrlCount),
    };
  }

  return {
    async submit(siteUrl, feedUrl) {
      const reply = await askAbout(siteUrl, (address) => send('SubmitFeed', '', { siteUrl: address, feedUrl }));
      if (errorCodeOf(reply) !== ALREADY_EXISTS) dataOf(reply, siteUrl);
    },
    async status(siteUrl) {
      const reply = await askAbout(siteUrl, (address) => send('GetFeeds', `&siteUrl=${encodeURIComponent(address)}`));
      return listOf(dataOf(reply, siteUrl))
        .map(statusOf)
        .filter(({ url }) => url);
    },
  };
}
