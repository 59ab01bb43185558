import { firstHeader, type Reply } from '../model/reply.ts';

const HEADER_MARKS: [header: string, value: RegExp, firewall: string][] = [
  ['cf-mitigated', /challenge/i, 'Cloudflare'],
  ['x-vercel-mitigated', /challenge|deny/i, 'Vercel'],
  ['x-amzn-waf-action', /challenge|captcha/i, 'AWS WAF'],
  ['sg-captcha', /challenge/i, 'SiteGround'],
  ['x-sucuri-block', /./, 'Sucuri'],
];

/** These are searched for only in error replies, since an ordinary article may quote them. */
const BODY_MARKS: [mark: RegExp, firewall: string][] = [
  [/<title>(?:Just a moment\.\.\.|Attention Required! \| Cloudflare)|_cf_chl_opt/, 'Cloudflare'],
  [/captcha-delivery\.com/, 'DataDome'],
  [/_Incapsula_Resource|Incapsula incident ID/, 'Imperva'],
  [/px-captcha/, 'HUMAN'],
  [/<title>DDoS-Guard/i, 'DDoS-Guard'],
  [/Sucuri WebSite Firewall/, 'Sucuri'],
];

/** The name of the firewall that sent this reply instead of the site, if any. */
export function challengerOf({ status, headers, body }: Reply): string | undefined {
  const marked = HEADER_MARKS.find(([header, value]) => value.test(firstHeader(headers, header) ?? ''));
  if (marked) return marked[2];
  if (status !== 403 && status !== 429 && status !== 503) return undefined;
  const text = body.toString('latin1');
  return BODY_MARKS.find(([mark]) => mark.test(text))?.[1];
}
