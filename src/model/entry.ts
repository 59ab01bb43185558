export const CHANGE_FREQUENCIES = ['always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never'] as const;
export type ChangeFrequency = (typeof CHANGE_FREQUENCIES)[number];

export const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';

/** One URL of a sitemap. */
export interface SitemapEntry {
  url: string;
  /** A W3C date, such as `2024-03-05` or `2024-03-05T14:30:00Z`. */
  lastmod?: string;
  changefreq?: ChangeFrequency;
  /** From 0 to 1. */
  priority?: number;
}
