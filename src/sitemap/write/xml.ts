// A sitemap's XML. xmlbuilder2 builds the index. Entries are joined as strings, because the builder takes over 20 times
// as long for each, and cannot escape quotes as the protocol asks.
import { EXTENSION_NAMESPACES, type Extension, SITEMAP_NAMESPACE, type WrittenEntry } from '../../model/entry.ts';
import { NEEDS_NO_LINK_COMMENT, OWN_FILE_COMMENT } from '../marks.ts';
import { sectionsComment } from '../read/own-parts.ts';
import { escapeXml } from './escape.ts';
import { extensionElements } from './extensions.ts';
import type { Part } from './parts.ts';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

export const URLSET_END = '</urlset>\n';

export function urlsetStart(extensions: readonly Extension[] = []): string {
  const namespaces = extensions.toSorted().map((name) => ` xmlns:${name}="${EXTENSION_NAMESPACES[name]}"`);
  return `${DECLARATION}<urlset xmlns="${SITEMAP_NAMESPACE}"${namespaces.join('')}>\n<!--${OWN_FILE_COMMENT}-->\n`;
}

/** The schema forbids an exponent, which `String` gives for small numbers. */
const formatPriority = (priority: number): string => priority.toFixed(4).replace(/0{1,3}$/, '');

export function urlElement(entry: WrittenEntry): string {
  const { url, lastmod, changefreq, priority } = entry;
  let xml = `<url><loc>${escapeXml(url)}</loc>`;
  if (lastmod !== undefined) xml += `<lastmod>${lastmod}</lastmod>`;
  if (changefreq !== undefined) xml += `<changefreq>${changefreq}</changefreq>`;
  if (priority !== undefined) xml += `<priority>${formatPriority(priority)}</priority>`;
  if (entry.needsNoLink) xml += `<!--${NEEDS_NO_LINK_COMMENT}-->`;
  return `${xml}${extensionElements(entry)}</url>\n`;
}

/** `base` is the address of the folder that the parts are served from. */
export async function indexDocument(parts: Part[], base: string): Promise<string> {
  const { create } = await import('xmlbuilder2');
  const document = create({ version: '1.0', encoding: 'UTF-8' });
  const sections = new Set(parts.flatMap(({ section }) => section ?? []));
  if (sections.size > 0) document.com(sectionsComment([...sections]));
  const index = document.ele(SITEMAP_NAMESPACE, 'sitemapindex').com(OWN_FILE_COMMENT);
  for (const { name, lastmod } of parts) {
    const sitemap = index.ele('sitemap');
    // The builder leaves text that looks like an entity alone, so ampersands go in escaped.
    sitemap.ele('loc').txt(`${base}/${name}`.replaceAll('&', '&amp;'));
    if (lastmod !== undefined) sitemap.ele('lastmod').txt(lastmod);
  }
  return `${index.end({ prettyPrint: true })}\n`;
}
