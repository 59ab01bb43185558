// A page's images and videos, for the sitemap extensions.
import type { SitemapVideo } from '../model/entry.ts';
import { shorten } from '../model/text.ts';
import { toSitemapDate } from '../text/dates.ts';
import type { Attributes } from './html/attributes.ts';
import type { Element, Scan } from './html/scanner.ts';
import { hasType, metaContent, type Thing, textIn, thingsOf } from './structured-data.ts';

/** Gives the absolute URL of an `href`, normalised for a sitemap, if it has one. */
export type UrlResolver = (href: string | undefined) => string | undefined;

const LAZY_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-lazyload'];
const SOURCE_SETS = ['srcset', 'data-srcset', 'data-lazy-srcset'];
const YOUTUBE_EMBED =
  /^https?:\/\/(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/(?!videoseries|live_stream)([\w-]{11})(?:[?/]|$)/;
const ISO_DURATION = /^P(?:0D)?T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)(?:\.\d+)?S)?$/i;

const lazySourceOf = (attributes: Attributes): string | undefined =>
  LAZY_SOURCES.map((name) => attributes[name]).find(Boolean);

/** A URL in a `srcset` may hold commas: only one at its end, or after its descriptor, ends it. */
const candidatesOf = (srcset = ''): string[] =>
  Array.from(srcset.matchAll(/([^\s,](?:\S*[^\s,])?)(?:,+|\s[^,]*|$)/g), ([, url = '']) => url);

const isTrackingPixel = ({ width = '', height = '' }: Attributes): boolean =>
  /^[01](?:px)?$/.test(width) && /^[01](?:px)?$/.test(height);

export function readImages(elements: Element[], pageUrl: string, resolve: UrlResolver, limit: number): string[] {
  const images = new Set<string>();
  for (const { name, attributes } of elements) {
    if ((name !== 'img' && name !== 'source') || isTrackingPixel(attributes)) continue;
    // Beside a lazy source, `src` is only a placeholder.
    const source = name === 'img' ? (lazySourceOf(attributes) ?? attributes.src) : undefined;
    for (const href of [source, ...SOURCE_SETS.flatMap((set) => candidatesOf(attributes[set]))]) {
      const url = images.size < limit && resolve(href);
      if (url && url !== pageUrl) images.add(url);
    }
  }
  return [...images];
}

function secondsOf(duration: string | undefined): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] = ISO_DURATION.exec(duration ?? '') ?? [];
  return (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds) || undefined;
}

const declaredVideo = (thing: Thing, resolve: UrlResolver): Partial<SitemapVideo> => ({
  title: textIn(thing.name),
  description: textIn(thing.description),
  thumbnailUrl: resolve(textIn(thing.thumbnailUrl ?? thing.thumbnail, 'url', 'contentUrl')),
  contentUrl: resolve(textIn(thing.contentUrl)),
  playerUrl: resolve(textIn(thing.embedUrl)),
  durationSeconds: secondsOf(textIn(thing.duration)),
  publishedAt: toSitemapDate(textIn(thing.uploadDate)),
});

/** `video` elements, and the one kind of embed whose thumbnail follows from its address. */
function embeddedVideos(
  { elements, title: pageTitle }: Scan,
  resolve: UrlResolver,
  limit: number,
): Partial<SitemapVideo>[] {
  const description = metaContent(elements, 'description', 'og:description');
  const videos: Partial<SitemapVideo>[] = [];
  let open: Partial<SitemapVideo> | undefined;
  for (const { name, attributes } of elements) {
    if (!['video', 'audio', 'source', 'iframe'].includes(name) || videos.length === limit) continue;
    const url = resolve(lazySourceOf(attributes) ?? attributes.src);
    const label = attributes.title ?? attributes['aria-label'];
    const title = label && label !== 'YouTube video player' ? label : pageTitle;
    if (name === 'source' && open) open.contentUrl ??= url;
    else if (name !== 'source')
      open =
        name === 'video'
          ? {
              title,
              description,
              contentUrl: url,
              thumbnailUrl: resolve(attributes.poster ?? attributes['data-poster']),
            }
          : undefined;
    if (name === 'video' && open) videos.push(open);
    const id = name === 'iframe' ? YOUTUBE_EMBED.exec(url ?? '')?.[1] : undefined;
    if (id)
      videos.push({ title, description, playerUrl: url, thumbnailUrl: `https://i.ytimg.com/vi/${id}/hqdefault.jpg` });
  }
  return videos;
}

const keysOf = ({ contentUrl, playerUrl }: Partial<SitemapVideo>): string[] =>
  [contentUrl, YOUTUBE_EMBED.exec(playerUrl ?? '')?.[1] ?? playerUrl].filter((key) => key !== undefined);

/** The videos that have all that a sitemap requires. What the page declares in JSON-LD beats what its tags imply. */
export function readVideos(scan: Scan, pageUrl: string, resolve: UrlResolver, limit: number): SitemapVideo[] {
  const things = thingsOf(scan.elements, [
    '@graph',
    'mainEntity',
    'video',
    'associatedMedia',
    'itemListElement',
    'item',
  ]);
  const declared = things.filter((thing) => hasType(thing, /VideoObject$/)).slice(0, limit);
  const notThePage: UrlResolver = (href) => (resolve(href) === pageUrl ? undefined : resolve(href));
  const seen = new Set<string>();
  return [
    ...declared.map((thing) => declaredVideo(thing, notThePage)),
    ...embeddedVideos(scan, notThePage, limit),
  ].flatMap((video) => {
    const { thumbnailUrl } = video;
    const title = shorten(video.title ?? '', 100);
    const description = shorten(video.description ?? '', 2048);
    const keys = keysOf(video);
    if (!thumbnailUrl || !title || !description || keys.length === 0 || keys.some((key) => seen.has(key))) return [];
    for (const key of keys) seen.add(key);
    return { ...video, thumbnailUrl, title, description };
  });
}
