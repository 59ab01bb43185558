import { escapeHeaderUrl, firstHeader, type Headers } from '../model/reply.ts';
import type { Element } from './html/scanner.ts';

/** A page that refreshes to another URL this soon is not there to be read. */
export const MAX_REDIRECT_DELAY_SECONDS = 5;

export interface Refresh {
  delaySeconds: number;
  href: string;
}

/** Reads the value of a `Refresh` header or meta tag. One that only reloads the page gives undefined. */
export function parseRefresh(content: string | undefined): Refresh | undefined {
  const found = /^\s*(\d[\d.]*|\.[\d.]*)[\s;,]+(?:url\s*=\s*)?/i.exec(content ?? '');
  if (!found || content === undefined) return undefined;
  let href = content.slice(found[0].length).trim();
  const quote = href[0];
  if (quote === '"' || quote === "'") href = href.slice(1).split(quote, 1)[0] ?? '';
  return href ? { delaySeconds: Number.parseInt(`0${found[1]}`, 10), href } : undefined;
}

/** A page's first refresh. One in `noscript` is for visitors without scripts, and the engines run scripts. */
export function refreshOf(headers: Headers, elements: Element[]): Refresh | undefined {
  let refresh = parseRefresh(escapeHeaderUrl(firstHeader(headers, 'refresh') ?? ''));
  for (const { name, attributes, inNoscript } of elements) {
    if (name === 'meta' && !inNoscript && attributes['http-equiv']?.toLowerCase() === 'refresh')
      refresh ??= parseRefresh(attributes.content);
  }
  return refresh;
}
