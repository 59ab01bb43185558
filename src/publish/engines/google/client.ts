// The Google Search Console API.
import type { EngineAccess, Inspection, SitemapStatus } from '../../../model/engines.ts';
import { failure } from '../../../model/errors.ts';
import { DAY_MS, HOUR_MS } from '../../../model/limits.ts';
import type { Reply } from '../../../model/reply.ts';
import type { ServiceRequest } from '../../../model/service.ts';
import { type Fields, isSuccess, JSON_HEADERS, jsonOf, listOf, requireReply } from '../replies.ts';
import { readAccount } from './account.ts';
import { describeRefusal, isTransient, limitOf } from './errors.ts';
import { chooseProperty, type Property, propertiesOf, readableProperties, type Wanted } from './properties.ts';
import { impressionsOf, inspectionOf, type PageImpressions, sitemapStatusOf } from './results.ts';
import { createTokenSource } from './token.ts';

const SITES = 'webmasters/v3/sites';
const ROWS_PER_PAGE = 25_000;
/** Google's days are Pacific ones. Summer time is ignored, as the last hour has no data yet. */
const PACIFIC_OFFSET_MS = -8 * HOUR_MS;

export interface Google {
  submit(siteUrl: string, sitemapUrl: string): Promise<void>;
  status(siteUrl: string): Promise<SitemapStatus[]>;
  /** 'quota' when the day's inspections are used up. */
  inspect(siteUrl: string, url: string): Promise<Inspection | 'quota'>;
  /** The site's pages that were shown in the last `days` days, a page of rows at a time. */
  impressions(siteUrl: string, days: number): AsyncGenerator<PageImpressions[]>;
}

interface Answer {
  reply: Reply;
  /** The token that was sent, to keep out of messages. */
  token: string;
}

const pathOf = (property: string): string => `${SITES}/${encodeURIComponent(property)}`;

const pacificDate = (timeMs: number): string => new Date(timeMs + PACIFIC_OFFSET_MS).toISOString().slice(0, 10);

function impressionsQuery(property: string, siteUrl: string, days: number): Fields {
  const nowMs = Date.now();
  const filters = [{ dimension: 'page', operator: 'contains', expression: siteUrl }];
  return {
    startDate: pacificDate(nowMs - (days - 1) * DAY_MS),
    endDate: pacificDate(nowMs),
    dimensions: ['page'],
    type: 'web',
    dataState: 'all',
    // A property that covers more than this site is filtered, or other sites' pages would use up the row limit.
    dimensionFilterGroups: property === siteUrl ? undefined : [{ filters }],
    rowLimit: ROWS_PER_PAGE,
  };
}

export function createGoogle({ env, call }: EngineAccess): Google {
  const account = readAccount(env);
  const nextToken = createTokenSource(account, call);
  let cachedProperties: Promise<Property[]> | undefined;

  async function send(method: ServiceRequest['method'], path: string, fields?: Fields): Promise<Answer> {
    const sendWith = async (token: string): Promise<Answer> => {
      const headers = { authorization: `Bearer ${token}`, ...(fields && JSON_HEADERS) };
      const body = fields && JSON.stringify(fields);
      const result = await call({ method, url: account.apiUrl + path, headers, body }, isTransient);
      return { reply: requireReply('Google', result, [token]), token };
    };
    const token = await nextToken();
    const answer = await sendWith(token.value);
    return answer.reply.status === 401 ? sendWith((await nextToken(token)).value) : answer;
  }

  function read({ reply, token }: Answer, subject: string): Fields {
    const fields = reply.body.length === 0 ? {} : jsonOf(reply.body);
    if (isSuccess(reply) && fields) return fields;
    throw failure(describeRefusal(reply, subject, account.email, token));
  }

  async function listProperties(): Promise<Property[]> {
    try {
      return propertiesOf(read(await send('GET', SITES), 'the list of properties').siteEntry);
    } catch (error) {
      cachedProperties = undefined;
      throw error;
    }
  }

  function properties(): Promise<Property[]> {
    cachedProperties ??= listProperties();
    return cachedProperties;
  }

  const propertyFor = async (wanted: Wanted): Promise<string> =>
    chooseProperty(await properties(), wanted, account.email);

  return {
    async submit(siteUrl, url) {
      const property = await propertyFor({ siteUrl, url, permission: 'write' });
      read(await send('PUT', `${pathOf(property)}/sitemaps/${encodeURIComponent(url)}`), url);
    },

    async status(siteUrl) {
      const byUrl = new Map<string, SitemapStatus>();
      const root = new URL('/', siteUrl).href;
      for (const property of readableProperties(await properties(), siteUrl, account.email)) {
        const { sitemap } = read(await send('GET', `${pathOf(property)}/sitemaps`), siteUrl);
        for (const status of listOf(sitemap).map(sitemapStatusOf)) {
          // A domain property also lists the sitemaps of its other hosts.
          const belongs = status.url.startsWith(root) || (status.url && property === siteUrl);
          if (belongs && !byUrl.has(status.url)) byUrl.set(status.url, status);
        }
      }
      return [...byUrl.values()];
    },

    async inspect(siteUrl, url) {
      const property = await propertyFor({ siteUrl, url, permission: 'read' });
      const query = { inspectionUrl: url, siteUrl: property, languageCode: 'en-US' };
      const answer = await send('POST', 'v1/urlInspection/index:inspect', query);
      return limitOf(answer.reply) === 'day' ? 'quota' : inspectionOf(read(answer, url));
    },

    async *impressions(siteUrl, days) {
      const property = await propertyFor({ siteUrl, permission: 'read' });
      const query = impressionsQuery(property, siteUrl, days);
      for (let startRow = 0; ; startRow += ROWS_PER_PAGE) {
        const answer = await send('POST', `${pathOf(property)}/searchAnalytics/query`, { ...query, startRow });
        const rows = listOf(read(answer, siteUrl).rows);
        const pages = rows.map(impressionsOf).filter(({ url }) => url.startsWith(siteUrl));
        if (pages.length > 0) yield pages;
        if (rows.length < ROWS_PER_PAGE) return;
      }
    },
  };
}
