// What the search engines' services tell us.
import type { CallService } from './service.ts';

export const ENGINE_NAMES = ['indexnow', 'google', 'bing'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** What it takes to reach an engine. Keys and endpoints come from `env`. */
export interface EngineAccess {
  env: Record<string, string | undefined>;
  call: CallService;
}

/** What an engine says of one sitemap. */
export interface SitemapStatus {
  url: string;
  /** ISO 8601. */
  submittedAt?: string;
  /** ISO 8601. Absent when it has not been read yet. */
  readAt?: string;
  /** Such as `pending`, `read` or Bing's own word. */
  state: string;
  urls?: number;
  errors?: number;
  warnings?: number;
}

/** Google's stored view of one URL. */
export interface Inspection {
  /** Undefined when Google gave no verdict. */
  indexed?: boolean;
  /** Google's own words, such as "Crawled - currently not indexed". */
  coverage: string;
  lastCrawledAt?: string;
  googleCanonical?: string;
  userCanonical?: string;
}
