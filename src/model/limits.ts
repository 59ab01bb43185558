// The fixed limits. docs/crawling.md states each one.

export const MIB = 1024 * 1024;
export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const MAX_HTML_BYTES = 15 * MIB;
export const MAX_HEADER_BYTES = 64 * 1024;
export const MAX_URL_LENGTH = 2047;
export const MAX_REDIRECTS = 10;
export const MAX_ROBOTS_BYTES = 500 * 1024;
export const MAX_SITEMAP_URLS = 50_000;
export const MAX_SITEMAP_BYTES = 50 * MIB;
/** Googlebot's "2 MB" for a page or a script, read the generous way. */
export const GOOGLEBOT_BYTES = 2 * MIB;
export const DEFAULT_MAX_DEPTH = 1000;
export const DEFAULT_MAX_PAGES = 5_000_000;
/** A longer `Retry-After` is not waited for: the page stays unchecked. */
export const MAX_RETRY_AFTER_MS = 2 * MINUTE_MS;
/** How long a page may fail by itself before it loses its entry. */
export const MAX_DOUBT_MS = 7 * DAY_MS;
