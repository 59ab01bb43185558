import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import type { Reply } from '../model/reply.ts';
import type { BodyPlanner } from './exchange.ts';

/** A request that a rendered page wants made. Header names are in lower case. */
export interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: Buffer;
}

/** Makes single requests on behalf of one site. None follows a redirect, and none rejects. */
export interface SiteClient {
  readonly origin: string;
  readonly userAgent: string;
  /** The requests to the site's own origin so far. */
  readonly stats: RequestStats;
  /** When the site's TLS certificate ends, once a connection has shown it. */
  readonly certificateEndsAtMs?: number;
  /** Where a folder's sitemaps are. They need no guess when robots.txt names none. */
  readonly sitemapUrls?: string[];
  /** True when `url` is on the site's origin. */
  isOwn(url: string): boolean;
  /** Gets `url`, which must be absolute and escaped. */
  get(url: string, planBody: BodyPlanner, extraHeaders?: Record<string, string>): Promise<Reply | FailurePage>;
  /** Like `get`, for any method, with the page's own headers. */
  send(outgoing: Outgoing, planBody: BodyPlanner, signal: AbortSignal): Promise<Reply | FailurePage>;
  /** Ends every request in flight. */
  close(): Promise<void>;
}
