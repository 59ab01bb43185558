// What the three clients share: addresses, and reading replies that may have any shape.
import type { EngineAccess } from '../../model/engines.ts';
import { failure, usageError } from '../../model/errors.ts';
import type { FailurePage } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { shorten } from '../../model/text.ts';

export type Fields = Record<string, unknown>;

export const JSON_HEADERS = { 'content-type': 'application/json; charset=utf-8' };

export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

export const withSlash = (url: string): string => (url.endsWith('/') ? url : `${url}/`);

/** The address that `variable` puts in place of a service's own. */
export function endpointFrom(env: EngineAccess['env'], variable: string): string | undefined {
  const endpoint = env[variable]?.trim();
  if (!endpoint) return undefined;
  if (!isWebUrl(endpoint)) throw usageError(`${variable} is not an http:// or https:// URL. Correct it or unset it.`);
  return endpoint;
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** Google sends its 64-bit counts as strings. */
export function countOf(value: unknown): number | undefined {
  const count = typeof value === 'number' ? value : Number(textOf(value));
  return Number.isFinite(count) && count >= 0 ? count : undefined;
}

/** Both engines use a time at or before 1970 for "never". */
export function isoTimeOf(timeMs: number): string | undefined {
  const date = new Date(timeMs);
  return date.getTime() > 0 ? date.toISOString() : undefined;
}

/** Undefined unless `bytes` are a JSON object. */
export function jsonOf(bytes: Buffer): Fields | undefined {
  try {
    const value: unknown = JSON.parse(bytes.toString().trim());
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const isSuccess = ({ status }: Reply): boolean => status >= 200 && status < 300;

/** A service's text, made safe for a message: on one line, and without `secrets`, whether plain or URL-encoded. */
export function quote(words: unknown, secrets: string[]): string {
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]);
  let text = textOf(words) ?? '';
  for (const form of forms) {
    text = text.replace(new RegExp(form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi'), '***');
  }
  return shorten(text.replace(/\p{Cc}/gu, ' '));
}

/** Throws when there was no reply. The failure's advice is left out, because it is written for a crawled site. */
export function requireReply(service: string, result: Reply | FailurePage, secrets: string[]): Reply {
  if (result.kind === 'reply') return result;
  throw failure(
    `${service} could not be reached: ${quote(result.message, secrets)}. Check this machine's network, --proxy and --ca, then try again.`,
  );
}

/** The message for a reply that the client has no specific message for. `words` have been through `quote`. */
export function unexpected(service: string, { status }: Reply, variable: string, words = ''): string {
  const answer = words ? `HTTP ${status}, "${words}"` : `HTTP ${status}`;
  if (status === 429) return `${service} has had too many requests (${answer}). Try again later.`;
  if (status === 408 || status >= 500) return `${service} has a fault of its own (${answer}). Try again later.`;
  return `${service} gave an answer that sitetrawl cannot use (${answer}). Check any proxy, and ${variable} if you set it.`;
}
