// Google's errors. One cause may be reported under several names, and one status may have several causes.
import type { Reply } from '../../../model/reply.ts';
import { fieldsOf, isSuccess, jsonOf, listOf, quote, unexpected } from '../replies.ts';
import { GOOGLE_ENDPOINT_VARIABLE } from './account.ts';

const errorOf = (reply: Reply) => fieldsOf(jsonOf(reply.body)?.error);

/** Every place where the reply may name its cause, as one text. */
function markersOf(reply: Reply): string {
  const { status, message, errors, details } = errorOf(reply);
  const reasons = [...listOf(errors), ...listOf(details)].map(({ reason }) => reason);
  return [status, message, ...reasons].filter((marker) => typeof marker === 'string').join(' ');
}

/** Which quota a reply is about. Google reports a used-up daily inspection quota as a 429 that names no period. */
export function limitOf(reply: Reply): 'day' | 'minute' | undefined {
  if (reply.status !== 429 && reply.status !== 403) return undefined;
  const markers = markersOf(reply);
  if (/per day|dailyLimitExceeded/i.test(markers)) return 'day';
  if (/per (?:minute|second)|userRateLimitExceeded|load quota/i.test(markers)) return 'minute';
  if (/quota ?exceeded|RESOURCE_EXHAUSTED/i.test(markers)) return 'day';
  return reply.status === 429 || /rateLimitExceeded/.test(markers) ? 'minute' : undefined;
}

export const isTransient = (reply: Reply): boolean => limitOf(reply) === 'minute';

export const grantAdvice = (email: string): string =>
  `In Search Console, open Settings > Users and permissions, and add ${email} with Full permission.`;

/** `subject` is the site or page that was asked about. */
export function describeRefusal(reply: Reply, subject: string, email: string, token: string): string {
  const limit = limitOf(reply);
  if (limit === 'day') return `Google's quota for ${subject} is used up. Try again tomorrow.`;
  if (limit === 'minute') return 'Google has had too many requests. Try again in 15 minutes.';
  const markers = markersOf(reply);
  if (/accessNotConfigured|SERVICE_DISABLED/.test(markers)) {
    return `The Google Search Console API is not enabled in the Cloud project of ${email}. Enable it under APIs & Services > Library, and try again in a few minutes.`;
  }
  if (/insufficientPermissions|SCOPE_INSUFFICIENT/.test(markers)) {
    return `Google gave ${email} a token that does not cover Search Console. Ask the Cloud project's administrator to allow the "webmasters" scope.`;
  }
  if (reply.status === 401) {
    return `Google refused a fresh token for ${email}. Check in the Google Cloud console that the account is enabled.`;
  }
  const words = isSuccess(reply) ? '' : quote(errorOf(reply).message, [token]);
  if (reply.status === 403 && markers)
    return `Google denies access to ${subject}. Check that it is within the property. ${grantAdvice(email)}`;
  if ((reply.status === 400 || reply.status === 404) && words) {
    return `Google does not accept ${subject} ("${words}"). Check that it is a public address within the Search Console property.`;
  }
  return unexpected('Google', reply, GOOGLE_ENDPOINT_VARIABLE, words);
}
