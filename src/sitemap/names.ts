// What the sitemap's files are called.

export type Format = 'xml' | 'txt';

export interface FileNames {
  /** The file that holds everything when one is enough. */
  whole: string;
  index: string;
  part(number: number): string;
}

export function namesOf(format: Format, gzip: boolean): FileNames {
  const packed = gzip ? '.gz' : '';
  return {
    whole: `sitemap.${format}${packed}`,
    index: format === 'xml' ? `sitemap.xml${packed}` : `sitemap-txt-index.xml${packed}`,
    part: (number) => `sitemap-${number}.${format}${packed}`,
  };
}

/** Every name under which a sitemap of ours may start. */
export const ENTRY_NAMES = ['sitemap.xml', 'sitemap-txt-index.xml', 'sitemap.txt'].flatMap((name) => [
  name,
  `${name}.gz`,
]);

export const PART_NAME = /^sitemap-[1-9]\d*\.(?:xml|txt)(?:\.gz)?$/;

/** The last segment of a URL's path. */
export const fileNameOf = (url: string): string =>
  url
    .replace(/[?#].*/s, '')
    .split('/')
    .at(-1) ?? '';

export const newsNameOf = (gzip: boolean): string => `sitemap-news.xml${gzip ? '.gz' : ''}`;

export const NEWS_NAMES = [newsNameOf(false), newsNameOf(true)];
