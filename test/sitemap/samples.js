import { scanSitemap } from '../../src/sitemap/read/scan.ts';
import { SitemapChecker } from '../../src/sitemap/validate/checker.ts';

export const SITE = 'https://example.com';
export const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
const EXTENSIONS = [
  'xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"',
  'xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"',
  'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"',
  'xmlns:xhtml="http://www.w3.org/1999/xhtml"',
].join(' ');

/** The entries start on line 3, one on each line. */
export const urlset = (...entries) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="${NAMESPACE}" ${EXTENSIONS}>\n${entries.join('\n')}\n</urlset>`;
export const entry = (loc, rest = '') => `<url><loc>${loc}</loc>${rest}</url>`;
export const index = (...locs) =>
  `<sitemapindex xmlns="${NAMESPACE}">${locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`).join('\n')}</sitemapindex>`;

export async function eventsOf(chunks, maxBytes) {
  const batches = [];
  for await (const batch of scanSitemap(chunks, maxBytes)) batches.push(batch);
  return batches.flat();
}

export async function check(content, options) {
  const checker = new SitemapChecker({ nowMs: Date.UTC(2024, 6, 21), ...options });
  checker.take(await eventsOf([Buffer.from(content)]));
  return checker.finish();
}
