import { firstHeader, type Reply } from '../model/reply.ts';

const HEADER_MARKS: [header: string, value: RegExp, firewall: string][] = [
  ['cf-mitigated', /challenge/i, 'Cloudflare'],
  ['x-vercel-mitigated', /challenge|deny/i, 'Vercel'],
  ['x-amzn-waf-action', /challenge|captcha/i, 'AWS WAF'],
  ['sg-captcha', /challenge/i, 'SiteGround'],
  ['x-sucuri-block', /./, 'Sucuri'],
];

/** Looked for in refusals only: an article may quote any of these. */
const BODY_MARKS: [mark: RegExp, firewall: string][] = [
  [/<title>(?:Just a moment\.\.\.|Attention Required! \| Cloudflare)|_cf_chl_opt/, 'Cloudflare'],
  [/captcha-delivery\.com/, 'DataDome'],
  [/_Incapsula_Resource|Incapsula incident ID/, 'Imperva'],
  [/px-captcha/, 'HUMAN'],
  [/<title>DDoS-Guard/i, 'DDoS-Guard'],
  [/Sucuri WebSite Firewall/, 'Sucuri'],
];

/** The firewall that answered in the site's place, if one did. */
export function challengerOf({ status, headers, body }: Reply): string | undefined {
  const marked = HEADER_MARKS.find(([header, value]) => value.test(firstHeader(headers, header) ?? ''));
  if (marked) return marked[2];
  if (status !== 403 && status !== 429 && status !== 503) return undefined;
  const text = body.toString('latin1');
  return BODY_MARKS.find(([mark]) => mark.test(text))?.[1];
}
