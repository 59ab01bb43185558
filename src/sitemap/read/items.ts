// Finds the URL and the date in one entry of a sitemap or a feed.
import { childNamed, type SitemapFormat, type SitemapItem, type XmlNode } from './events.ts';

const textOf = (node: XmlNode, ...names: string[]): string | undefined =>
  names
    .map((name) => node.children.find((child) => child.name === name && child.text.trim())?.text.trim())
    .find(Boolean);

export function itemOf(node: XmlNode, format: SitemapFormat): SitemapItem {
  const { line } = node;
  if (format === 'rss') {
    const guid = childNamed(node, 'guid');
    const permalink = guid?.attributes.isPermaLink === 'false' ? undefined : guid?.text.trim();
    return {
      kind: 'page',
      line,
      loc: textOf(node, 'link') ?? permalink ?? '',
      lastmod: textOf(node, 'pubDate', 'date'),
    };
  }
  if (format === 'atom') {
    const link = node.children.find(
      ({ name, attributes }) => name === 'link' && (attributes.rel ?? 'alternate') === 'alternate',
    );
    return {
      kind: 'page',
      line,
      loc: link?.attributes.href?.trim() ?? '',
      lastmod: textOf(node, 'updated', 'modified'),
    };
  }
  const loc = childNamed(node, 'loc');
  const lastmod = childNamed(node, 'lastmod')?.text.trim();
  return {
    kind: format === 'urlset' ? 'page' : 'sitemap',
    line: loc?.line ?? line,
    loc: loc?.text.trim() ?? '',
    lastmod,
    node,
  };
}
