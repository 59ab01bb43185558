// Bing answers every failure with HTTP 400 and a number.
import type { Reply } from '../../model/reply.ts';
import { countOf, jsonOf, quote, unexpected } from './replies.ts';

export const BING_ENDPOINT_VARIABLE = 'SITETRAWL_BING_ENDPOINT';
export const ALREADY_EXISTS = 12;
export const NOT_AUTHORIZED = 14;

/** InternalError, UnknownError, ThrottleUser, ThrottleHost and ThrottleIP. */
const TRANSIENT_CODES = [1, 2, 4, 5, 17];

const NEW_KEY = 'Copy the key from Settings > API access in Bing Webmaster Tools into SITETRAWL_BING_KEY.';
const SERVER_ERROR = 'Bing has a fault of its own. Try again later.';

const sentencesFor = (site: string): Record<number, string> => ({
  1: SERVER_ERROR,
  2: SERVER_ERROR,
  3: `Bing does not accept the API key. ${NEW_KEY}`,
  4: 'Bing has had too many requests from this account. Try again later.',
  5: `Bing has had too many requests about ${site}. Try again later.`,
  6: "Bing has blocked this account. Ask Bing Webmaster Tools' support why.",
  7: `Bing does not accept the address. Check that ${site} is public and that the sitemap is on it.`,
  8: `Bing does not accept the request. Check that ${site} is spelled as in Bing Webmaster Tools, and that the sitemap is on it.`,
  9: 'The Bing account has too many sites. Remove one in Bing Webmaster Tools.',
  10: `Bing knows no account for the API key. ${NEW_KEY}`,
  11: `Bing has no record of ${site} or its sitemap. Add the site in Bing Webmaster Tools, then submit the sitemap.`,
  13: `Bing does not allow this account to do that for ${site}. Check its role under User management in Bing Webmaster Tools.`,
  14: `The Bing account has no rights to ${site}. Add the site in Bing Webmaster Tools and verify it; --bing-verification TOKEN writes the file for that.`,
  15: `Bing says that ${site} is in an unexpected state. Look at it in Bing Webmaster Tools, then try again.`,
  16: 'Bing has retired this call. Update sitetrawl, and meanwhile use Bing Webmaster Tools by hand.',
  17: "Bing has had too many requests from this machine's address. Try again later.",
});

/** 0 when the reply names no error. */
export const errorCodeOf = (reply: Reply): number => countOf(jsonOf(reply.body)?.ErrorCode) ?? 0;

export const isTransient = (reply: Reply): boolean => TRANSIENT_CODES.includes(errorCodeOf(reply));

export function describeRefusal(reply: Reply, siteUrl: string, key: string): string {
  const code = errorCodeOf(reply);
  const words = quote(jsonOf(reply.body)?.Message, [key]);
  if (code === 8 && /quota/i.test(words)) return `Bing's quota for ${siteUrl} is used up. Try again tomorrow.`;
  return sentencesFor(siteUrl)[code] ?? unexpected('Bing', reply, BING_ENDPOINT_VARIABLE, words);
}
