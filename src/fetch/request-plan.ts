// From the user's request options to what the HTTP client needs.

import type { Environment } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import { SECOND_MS } from '../model/limits.ts';
import type { RequestSettings } from '../settings/options.ts';
import { proxyUrl } from '../settings/web-kinds.ts';
import { rawPathOf } from '../url/normalise.ts';
import type { RequestPlan } from './connection.ts';
import { type Proxies, readCertificates } from './dispatcher.ts';

function proxyVariable(env: Environment, name: string): string {
  const value = env[name.toLowerCase()] || env[name];
  const url = value ? proxyUrl.read(value) : '';
  if (url === undefined)
    throw usageError(`${name} must be ${proxyUrl.expected}. Correct it, or set NO_PROXY=* to go without.`);
  return url;
}

export function proxiesOf(proxy: string | undefined, env: Environment): Proxies | undefined {
  if (proxy !== undefined) return { httpProxy: proxy, httpsProxy: proxy, noProxy: '' };
  const noProxy = env.no_proxy || env.NO_PROXY || '';
  if (noProxy.trim() === '*') return undefined;
  const httpProxy = proxyVariable(env, 'HTTP_PROXY');
  const httpsProxy = proxyVariable(env, 'HTTPS_PROXY');
  return httpProxy || httpsProxy ? { httpProxy, httpsProxy, noProxy } : undefined;
}

function decodeLoosely(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The `user:password` of a URL, if it has one. */
export const loginOf = ({ username, password }: URL): string | undefined =>
  username || password ? `${decodeLoosely(username)}:${decodeLoosely(password)}` : undefined;

export function siteHeadersOf({ header, auth }: Pick<RequestSettings, 'header' | 'auth'>): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of header) {
    const name = line.slice(0, line.indexOf(':')).toLowerCase();
    const value = line.slice(name.length + 1).trim();
    headers.set(name, headers.has(name) ? `${headers.get(name)}${name === 'cookie' ? ';' : ','} ${value}` : value);
  }
  if (auth !== undefined) headers.set('authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  return Object.fromEntries(headers);
}

/** A login in `url` counts as `--auth`. */
export function planRequests(settings: RequestSettings, env: Environment, url?: URL): RequestPlan {
  const { concurrency, rate, retries, userAgent, insecure, header } = settings;
  return {
    concurrency,
    rate,
    retries,
    client: {
      timeoutMs: settings.timeout * SECOND_MS,
      userAgent,
      insecure,
      ca: settings.ca === undefined ? undefined : readCertificates(settings.ca),
      proxies: proxiesOf(settings.proxy, env),
      siteHeaders: siteHeadersOf({ header, auth: settings.auth ?? (url && loginOf(url)) }),
    },
  };
}

export const withoutLogin = (url: URL): URL => new URL(url.origin + rawPathOf(url));

export const hasCredentials = ({ client }: RequestPlan): boolean => Object.keys(client.siteHeaders).length > 0;

/** Why the user's credentials do not follow a redirect. */
export function whyLoginStays(from: URL, to: URL): string {
  const risk =
    from.protocol === 'https:' && to.protocol === 'http:' ? 'unencrypted' : 'to an origin that you did not name';
  return `${from.href} redirects to ${withoutLogin(to).href}, and --auth and --header are not sent ${risk}`;
}
