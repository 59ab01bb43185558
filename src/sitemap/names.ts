// What the sitemap's files are called.

export type Format = 'xml' | 'txt';

export interface FileNames {
  /** The file that holds everything when one is enough. */
  whole: string;
  index: string;
  /** A section's first part has no number, so that it keeps its name and its history when the section grows. */
  part(number: number, section?: string): string;
}

export function namesOf(format: Format, gzip: boolean): FileNames {
  const ending = `.${format}${gzip ? '.gz' : ''}`;
  return {
    whole: `sitemap${ending}`,
    index: format === 'xml' ? `sitemap${ending}` : `sitemap-txt-index.xml${gzip ? '.gz' : ''}`,
    part(number, section) {
      if (section === undefined) return `sitemap-${number}${ending}`;
      return number === 1 ? `sitemap-${section}${ending}` : `sitemap-${section}-${number}${ending}`;
    },
  };
}

/** The names in each format, plain and gzipped. */
export const ALL_NAMES = (['xml', 'txt'] as const).flatMap((format) => [namesOf(format, false), namesOf(format, true)]);

/** Every name under which a sitemap of ours may start. */
export const ENTRY_NAMES = ['sitemap.xml', 'sitemap-txt-index.xml', 'sitemap.txt'].flatMap((name) => [
  name,
  `${name}.gz`,
]);

export const NUMBERED_PART_NAME = /^sitemap-[1-9]\d*\.(?:xml|txt)(?:\.gz)?$/;

/** The last segment of a URL's path. */
export const fileNameOf = (url: string): string =>
  url
    .replace(/[?#].*/s, '')
    .split('/')
    .at(-1) ?? '';

export const newsNameOf = (gzip: boolean): string => `sitemap-news.xml${gzip ? '.gz' : ''}`;

export const NEWS_NAMES = [newsNameOf(false), newsNameOf(true)];

/** Whether a numbered part or a section could have this name. That does not prove that sitetrawl wrote the file. */
export const isPartName = (name: string): boolean =>
  /^sitemap-[\w-]+\.(?:xml|txt)(?:\.gz)?$/.test(name) && !ENTRY_NAMES.includes(name) && !NEWS_NAMES.includes(name);
