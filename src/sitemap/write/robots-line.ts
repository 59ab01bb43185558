// The `Sitemap:` line in a robots.txt.
import { encodingOfBom } from '../../text/charsets.ts';
import { parseHttpUrl } from '../../url/normalise.ts';
import { isSameHost } from '../../url/site.ts';
import { ENTRY_NAMES, fileNameOf, NEWS_NAMES } from '../names.ts';

const SITEMAP_LINE = /(?<=^(?:\xef\xbb\xbf|\ufeff)?[ \t]*sitemap[ \t]*:[ \t]*)[^ \t\r\n#]+/gim;

const folderOf = (url: URL): string => url.pathname.slice(0, url.pathname.lastIndexOf('/'));

/** A line is ours when it names one of our files in the same folder of the same site, or an address that we gave before. */
function isOurs(written: string, sitemapUrl: string, formerUrls: string[]): boolean {
  const url = parseHttpUrl(written, sitemapUrl);
  const names = NEWS_NAMES.includes(fileNameOf(sitemapUrl)) ? NEWS_NAMES : ENTRY_NAMES;
  if (!url || !names.includes(fileNameOf(url.href))) return false;
  return [sitemapUrl, ...formerUrls]
    .map((each) => new URL(each))
    .some((ours) => isSameHost(url, ours) && folderOf(url) === folderOf(ours));
}

function withLine(text: string, sitemapUrl: string, formerUrls: string[]): string {
  const written = [...text.matchAll(SITEMAP_LINE)];
  if (written.some(([url]) => url === sitemapUrl)) return text;
  const stale = written.find(([url]) => isOurs(url, sitemapUrl, formerUrls));
  if (stale) return text.slice(0, stale.index) + sitemapUrl + text.slice(stale.index + stale[0].length);
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  return `${text}${/^(?:\xef\xbb\xbf|\ufeff)?$|[\r\n]$/.test(text) ? '' : lineEnd}Sitemap: ${sitemapUrl}${lineEnd}`;
}

/** `robots` with our line added or corrected, and every other byte as it was. */
export function withSitemapLine(robots: Buffer, sitemapUrl: string, formerUrls: string[] = []): Buffer {
  const bom = robots.length % 2 === 0 ? encodingOfBom(robots) : undefined;
  if (bom === 'utf-16be') return withSitemapLine(Buffer.from(robots).swap16(), sitemapUrl, formerUrls).swap16();
  // Latin-1 maps each byte to one character and back, whatever the real encoding is.
  const encoding = bom === 'utf-16le' ? 'utf16le' : 'latin1';
  return Buffer.from(withLine(robots.toString(encoding), sitemapUrl, formerUrls), encoding);
}
