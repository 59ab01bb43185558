// Fetches a file that is not a page, such as robots.txt or a sitemap, following its redirects.

import { MAX_REDIRECTS } from '../model/limits.ts';
import type { FailurePage, HttpErrorPage } from '../model/page.ts';
import { mediaTypeOf, type Reply } from '../model/reply.ts';
import { BODY_SAMPLE, cookiesOf, errorVisitOf, isRedirect, locationOf } from '../page/replies.ts';
import { normaliseUrl } from '../url/normalise.ts';
import { type FetchOptions, withinTime } from './page-fetcher.ts';
import type { Attempt, Requester } from './retries.ts';
import type { SiteClient } from './site-client.ts';

export type Download =
  { kind: 'file'; url: string; reply: Reply } | { kind: 'endless-redirect' } | FailurePage | HttpErrorPage;

export type DownloadOptions = Pick<FetchOptions, 'retries' | 'waitAtMostMs'>;

export type Downloader = (url: string, maxBytes: number, options?: DownloadOptions) => Promise<Download>;

export function createDownloader(client: SiteClient, request: Requester): Downloader {
  const hop = async (url: string, maxBytes: number, cookie: string): Promise<Attempt & { reply?: Reply }> => {
    const reply = await client.get(
      url,
      (status) => (status < 300 ? { maxBytes } : BODY_SAMPLE),
      cookie ? { cookie } : undefined,
    );
    if (reply.kind === 'failure') return { page: reply };
    const page = { kind: 'other-content', status: reply.status, contentType: mediaTypeOf(reply.headers) } as const;
    return errorVisitOf(reply) ?? { page, reply };
  };

  return async (firstUrl, maxBytes, { retries, waitAtMostMs } = {}) => {
    // Cookies last for this chain of redirects only, which is enough for a site that redirects to set one.
    const cookies = new Set<string>();
    let url = firstUrl;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { page, reply }: Attempt & { reply?: Reply } = await request(
        () => withinTime(hop(url, maxBytes, [...cookies].join('; ')), waitAtMostMs),
        { retries },
      );
      if (!reply) return page as FailurePage | HttpErrorPage;
      if (!isRedirect(reply.status)) return { kind: 'file', url, reply };
      if (url.startsWith(`${client.origin}/`)) for (const cookie of cookiesOf(reply)) cookies.add(cookie);
      const location = locationOf(reply, url);
      if (!location) break;
      url = normaliseUrl(location);
    }
    return { kind: 'endless-redirect' };
  };
}
