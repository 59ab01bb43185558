// The image, hreflang, video and news elements of an entry.
import type { Extension, SitemapEntry, SitemapNews, SitemapVideo } from '../../model/entry.ts';
import { escapeXml } from './escape.ts';

const MAX_VIDEO_SECONDS = 28_800;

const element = (name: string, value: string | number | undefined): string =>
  value === undefined ? '' : `<${name}>${escapeXml(String(value))}</${name}>`;

/** The order of the fields is the schema's. */
function videoElement(video: SitemapVideo): string {
  const seconds = Math.round(video.durationSeconds ?? 0);
  const fields = {
    thumbnail_loc: video.thumbnailUrl,
    title: video.title,
    description: video.description,
    content_loc: video.contentUrl,
    player_loc: video.playerUrl,
    duration: seconds >= 1 && seconds <= MAX_VIDEO_SECONDS ? seconds : undefined,
    publication_date: video.publishedAt,
  };
  return `<video:video>${Object.entries(fields)
    .map(([name, value]) => element(`video:${name}`, value))
    .join('')}</video:video>`;
}

function newsElement({ publication, language, publishedAt, title }: SitemapNews): string {
  const source = `<news:publication>${element('news:name', publication)}${element('news:language', language)}</news:publication>`;
  return `<news:news>${source}${element('news:publication_date', publishedAt)}${element('news:title', title)}</news:news>`;
}

export function extensionElements({ alternates, images, videos, news }: SitemapEntry): string {
  let xml = '';
  for (const { hreflang, url } of alternates ?? [])
    xml += `<xhtml:link rel="alternate" hreflang="${escapeXml(hreflang)}" href="${escapeXml(url)}"/>`;
  for (const url of images ?? []) xml += `<image:image>${element('image:loc', url)}</image:image>`;
  for (const video of videos ?? []) xml += videoElement(video);
  return news ? xml + newsElement(news) : xml;
}

export function extensionsUsedBy({ alternates, images, videos, news }: SitemapEntry): Extension[] {
  if (!alternates && !images && !videos && !news) return [];
  return ([alternates && 'xhtml', images && 'image', videos && 'video', news && 'news'] as const).filter(
    (name) => name !== undefined,
  );
}
