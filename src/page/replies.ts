// Reads replies that are not documents: redirects, errors and firewall challenges.
import { MAX_RETRY_AFTER_MS } from '../model/limits.ts';
import { allHeaders, escapeHeaderUrl, firstHeader, type Reply } from '../model/reply.ts';
import type { Visit } from '../model/visit.ts';
import { parseHttpDate, parseRetryAfterMs } from '../text/dates.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { challengerOf } from './challenge.ts';

/** Enough to recognise a firewall's page, and to finish most short bodies so that the connection stays open. */
export const BODY_SAMPLE = { maxBytes: 64 * 1024, optional: true };

export const isRedirect = (status: number): boolean => status >= 300 && status < 400 && status !== 304;

export function locationOf(reply: Reply, url: string): URL | undefined {
  const location = firstHeader(reply.headers, 'location');
  return location === undefined ? undefined : parseHttpUrl(escapeHeaderUrl(location), url);
}

/** The `name=value` pairs that a reply sets. */
export const cookiesOf = (reply: Reply): string[] =>
  allHeaders(reply.headers, 'set-cookie')
    .map((line) => (line.split(';', 1)[0] ?? '').trim())
    .filter((pair) => /^[!-<>-~]+=[ -~\x80-\xff]*$/.test(pair));

/** The visit for an error status or a firewall's challenge, or undefined for any other reply. */
export function errorVisitOf(reply: Reply): Visit | undefined {
  const { status, headers, waitedMs } = reply;
  const challenge = challengerOf(reply);
  if (status < 400 && !challenge) return undefined;
  const serverNowMs = parseHttpDate(firstHeader(headers, 'date')) ?? reply.receivedAtMs;
  const retryAfterMs =
    status === 429 || status >= 500 ? parseRetryAfterMs(firstHeader(headers, 'retry-after'), serverNowMs) : undefined;
  const waitsTooLong = (retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS || undefined;
  return { page: { kind: 'http-error', status, challenge, waitsTooLong }, waitedMs, retryAfterMs };
}
