// sitemap.html. It is a page of its own, since browsers are dropping XSLT and CSS cannot make links of XML.
import { existsSync } from 'node:fs';
import type { SitemapEntry } from '../../model/entry.ts';
import { failure } from '../../model/errors.ts';
import { MAX_SITEMAP_URLS } from '../../model/limits.ts';
import { counted, formatCount } from '../../model/text.ts';
import { openingOf } from '../read/existing.ts';
import { escapeXml } from './escape.ts';

export const HTML_NAME = 'sitemap.html';

const OPENING =
  '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="sitetrawl">\n';

const STYLE = `:root{color-scheme:light dark}
body{font:16px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.5rem;overflow-wrap:anywhere}ol{list-style:none;padding:0}
li{display:flex;gap:1rem;justify-content:space-between;padding:.3rem 0;border-top:1px solid #8884;content-visibility:auto;contain-intrinsic-size:auto 1.5rem}
a{overflow-wrap:anywhere}time{flex:none;opacity:.7;font-variant-numeric:tabular-nums}`;

/** Many sites have a sitemap.html of their own. */
export function isOurHtml(path: string): boolean {
  try {
    return openingOf(path, OPENING.length) === OPENING;
  } catch {
    return false;
  }
}

export function checkHtmlIsOurs(path: string): void {
  if (existsSync(path) && !isOurHtml(path))
    throw failure(
      `--html would replace ${path}, which sitetrawl did not write. Rename that file, or go without --html.`,
    );
}

function readable(path: string): string {
  try {
    return decodeURI(path).replace(/\p{C}/gu, encodeURIComponent);
  } catch {
    return path;
  }
}

export function* htmlPage(entries: Iterable<SitemapEntry>, site: string): Generator<string> {
  const title = `Sitemap of ${escapeXml(site)}`;
  let chunk = `${OPENING}<meta name="robots" content="noindex">\n<meta name="viewport" content="width=device-width">\n<title>${title}</title>\n<style>${STYLE}</style>\n<h1>${title}</h1>\n<ol>\n`;
  let count = 0;
  for (const { url, lastmod } of entries) {
    if (++count > MAX_SITEMAP_URLS) continue;
    const date = lastmod ? `<time>${lastmod.slice(0, 10)}</time>` : '';
    chunk += `<li><a href="${escapeXml(url)}">${escapeXml(readable(url.slice(url.indexOf('/', 8))))}</a>${date}\n`;
    if (count % 500 === 0) {
      yield chunk;
      chunk = '';
    }
  }
  const shown = count > MAX_SITEMAP_URLS ? `, of which the first ${formatCount(MAX_SITEMAP_URLS)} are shown` : '';
  yield `${chunk}</ol>\n<p>${counted(count, 'URL')}${shown}.\n`;
}
