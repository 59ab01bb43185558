// Calls to services other than the crawled site, such as a webhook or a search engine's API.
import type { FailurePage } from './page.ts';
import type { Reply } from './reply.ts';

export interface ServiceRequest {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** It may hold a secret, so it is never logged or put in a message. */
  url: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

/**
 * Makes one call and follows no redirect. A network error, a 408, a 429 or a 5xx is retried, as is any reply
 * for which `isTransient` is true. It rejects only when the run is stopped.
 */
export type CallService = (
  request: ServiceRequest,
  isTransient?: (reply: Reply) => boolean,
) => Promise<Reply | FailurePage>;
