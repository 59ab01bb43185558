import { firstHeader, type Reply } from '../model/reply.ts';
import type { Scan } from './html/scanner.ts';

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

/** Challenges that come as a 200. They are matched by a script's address or id, so an article that quotes one does not match. */
const SCRIPT_MARKS: [mark: RegExp, firewall: string][] = [
  [/^anubis_challenge$|\/\.within\.website\//, 'Anubis'],
  [/\/cdn-cgi\/challenge-platform\/.{0,20}\/orchestrate\//, 'Cloudflare'],
  [/\.captcha-delivery\.com\//, 'DataDome'],
  [/\/\.well-known\/ddos-guard\/js-challenge\//, 'DDoS-Guard'],
];
const CHALLENGE_TITLE =
  /^(?:just a moment|one moment(?:,? please)?|checking your browser|(?:making sure|verifying(?: that)?) you(?:'re| are) (?:not a (?:ro)?bot|(?:a )?human)|(?:bot|human) verification|client challenge)(?: before accessing \S+)?[.…!]*$/i;
/** A challenge may explain itself at some length. */
const MAX_CHALLENGE_TEXT_BYTES = 3000;
const MAX_UNMARKED_TEXT_BYTES = 500;

/** The name of the firewall whose challenge this page is, though it came as a 200. */
export function challengerOfPage({ elements, title, mainText }: Scan): string | undefined {
  if (mainText.length > MAX_CHALLENGE_TEXT_BYTES) return undefined;
  const scripts = elements.filter(({ name }) => name === 'script' || name === 'iframe');
  for (const { attributes } of scripts) {
    const marked = SCRIPT_MARKS.find(([mark]) => mark.test(attributes.src ?? attributes.id ?? ''));
    if (marked) return marked[1];
  }
  const isTitledSo =
    scripts.length > 0 && mainText.length <= MAX_UNMARKED_TEXT_BYTES && CHALLENGE_TITLE.test(title.trim());
  return isTitledSo ? 'a firewall' : undefined;
}

/** The name of the firewall that sent this reply instead of the site, if any. */
export function challengerOf({ status, headers, body }: Reply): string | undefined {
  const marked = HEADER_MARKS.find(([header, value]) => value.test(firstHeader(headers, header) ?? ''));
  if (marked) return marked[2];
  if (status !== 403 && status !== 429 && status !== 503) return undefined;
  const text = body.toString('latin1');
  return BODY_MARKS.find(([mark]) => mark.test(text))?.[1];
}
