import {
  CHANGE_FREQUENCIES,
  EXTENSION_NAMESPACES,
  type Extension,
  type SitemapEntry,
  type SitemapNews,
  type SitemapVideo,
} from '../../model/entry.ts';
import { childNamed, type SitemapItem, type XmlNode } from './events.ts';

const textOf = (node: XmlNode | undefined, name: string): string | undefined =>
  (node && childNamed(node, name)?.text.trim()) || undefined;

export const extensionNodes = (node: XmlNode, extension: Extension, name: string): XmlNode[] =>
  node.children.filter((child) => child.name === name && child.namespace === EXTENSION_NAMESPACES[extension]);

/** `object` without the keys whose values are undefined or empty lists. */
const compact = <Value extends object>(object: Value): Value =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined && value.length !== 0)) as Value;

function videoOf(node: XmlNode): SitemapVideo[] {
  const [thumbnailUrl, title, description, contentUrl, playerUrl, duration, publishedAt] =
    'thumbnail_loc title description content_loc player_loc duration publication_date'
      .split(' ')
      .map((name) => textOf(node, name));
  if (!thumbnailUrl || !title || !description || !(contentUrl || playerUrl)) return [];
  return [
    compact({
      thumbnailUrl,
      title,
      description,
      contentUrl,
      playerUrl,
      durationSeconds: Number(duration) || undefined,
      publishedAt,
    }),
  ];
}

function newsOf(node: XmlNode | undefined): SitemapNews | undefined {
  const source = node && childNamed(node, 'publication');
  const publication = textOf(source, 'name');
  const language = textOf(source, 'language');
  const publishedAt = textOf(node, 'publication_date');
  const title = textOf(node, 'title');
  return publication && language && publishedAt && title ? { publication, language, publishedAt, title } : undefined;
}

/** An item as an entry, with its URL and date as written. A field that is not usable is left out. */
export function entryOf({ loc, lastmod, node }: SitemapItem): SitemapEntry {
  const entry: SitemapEntry = lastmod ? { url: loc, lastmod } : { url: loc };
  if (!node || node.children.length <= (lastmod ? 2 : 1)) return entry;
  const priority = Number(textOf(node, 'priority'));
  const links = extensionNodes(node, 'xhtml', 'link').map(({ attributes }) => attributes);
  return compact({
    ...entry,
    changefreq: CHANGE_FREQUENCIES.find((word) => word === textOf(node, 'changefreq')?.toLowerCase()),
    priority: priority >= 0 && priority <= 1 ? priority : undefined,
    images: extensionNodes(node, 'image', 'image').flatMap((image) => textOf(image, 'loc') ?? []),
    alternates: links.flatMap(({ hreflang, href }) => (hreflang && href ? { hreflang, url: href } : [])),
    videos: extensionNodes(node, 'video', 'video').flatMap(videoOf),
    news: newsOf(extensionNodes(node, 'news', 'news')[0]),
  });
}
