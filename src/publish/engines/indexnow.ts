// IndexNow: one call tells every engine that takes part which URLs have changed.
import { randomBytes } from 'node:crypto';
import type { EngineAccess } from '../../model/engines.ts';
import { failure, usageError } from '../../model/errors.ts';
import type { Reply } from '../../model/reply.ts';
import { endpointFrom, JSON_HEADERS, jsonOf, quote, requireReply, unexpected } from './replies.ts';

/** The most URLs that one call may carry. */
export const INDEXNOW_BATCH = 10_000;

const ENDPOINT = 'https://api.indexnow.org/indexnow';
const ENDPOINT_VARIABLE = 'SITETRAWL_INDEXNOW_ENDPOINT';
const RECEIVED = 200;
const KEY_CHECK_PENDING = 202;

export interface IndexNowBatch {
  key: string;
  /** Where the key file is served. */
  keyUrl: string;
  /** All on the key file's host, and in or below its folder. */
  urls: string[];
}

/** Hexadecimal, because some engines take nothing else. */
export const newIndexNowKey = (): string => randomBytes(16).toString('hex');

/** The user's own key, if any. The endpoint is checked too, so that a mistake shows before a crawl. */
export function indexNowKeyFrom(env: EngineAccess['env']): string | undefined {
  endpointFrom(env, ENDPOINT_VARIABLE);
  const key = env.SITETRAWL_INDEXNOW_KEY?.trim();
  if (!key) return undefined;
  if (/^[a-z\d-]{8,128}$/i.test(key)) return key;
  throw usageError(
    'SITETRAWL_INDEXNOW_KEY must be 8 to 128 letters, digits or hyphens. Correct it, or unset it to have a key made for you.',
  );
}

function describeRefusal(reply: Reply, { key, keyUrl }: IndexNowBatch): string {
  const { errorCode, message } = jsonOf(reply.body) ?? {};
  const folder = quote(new URL('.', keyUrl).href, [key]);
  if (errorCode === 'SiteVerificationNotCompleted') {
    return 'IndexNow is still checking the new key, which takes minutes to hours. Leave the key file in place and try again later.';
  }
  if (errorCode === 'UserForbiddedToAccessSite') {
    return `IndexNow refuses this key for ${folder}. Check that no firewall hides the key file there. If none does, verify the site in Bing Webmaster Tools or set a new SITETRAWL_INDEXNOW_KEY.`;
  }
  switch (reply.status) {
    case 400:
      return `IndexNow found the request malformed (${quote(message, [key]) || 'HTTP 400'}). Check that ${folder} is the site's public address.`;
    case 403:
      return `IndexNow did not find the key on the site. Publish the key file, KEY.txt beside the sitemap, at ${folder} and check that anyone can fetch it.`;
    case 422:
      return `IndexNow says that the URLs do not belong to the key, or that the key is malformed. The key file covers only URLs under ${folder}, so publish it at the site's root, with a hexadecimal key.`;
    default:
      return unexpected('IndexNow', reply, ENDPOINT_VARIABLE, quote(message, [key]));
  }
}

/** Sends up to `INDEXNOW_BATCH` URLs, and throws unless they were received. */
export async function sendToIndexNow({ env, call }: EngineAccess, batch: IndexNowBatch): Promise<void> {
  const { key, keyUrl, urls } = batch;
  if (urls.length === 0) return;
  const { host, pathname } = new URL(keyUrl);
  const keyLocation = pathname === `/${key}.txt` ? undefined : keyUrl;
  const result = await call({
    method: 'POST',
    url: endpointFrom(env, ENDPOINT_VARIABLE) ?? ENDPOINT,
    headers: JSON_HEADERS,
    body: JSON.stringify({ host, key, keyLocation, urlList: urls }),
  });
  const reply = requireReply('IndexNow', result, [key]);
  if (reply.status !== RECEIVED && reply.status !== KEY_CHECK_PENDING) throw failure(describeRefusal(reply, batch));
}
