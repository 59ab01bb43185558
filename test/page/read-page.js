import { readHtml } from '../../src/page/document.ts';
import { LinkResolver } from '../../src/url/link-resolver.ts';
import { Site } from '../../src/url/site.ts';

export const ORIGIN = 'https://example.com';
export const PAGE_URL = `${ORIGIN}/dir/page`;
export const NOW_MS = Date.UTC(2025, 5, 15, 12);

const site = new Site({ origin: ORIGIN });
export const reader = { site, resolver: new LinkResolver(site) };

export const replyOf = (body, headers = {}) => ({
  kind: 'reply',
  status: 200,
  headers,
  body: Buffer.from(body),
  truncated: false,
  waitedMs: 10,
  receivedAtMs: NOW_MS,
});

/** The visit that `body` makes when it is served at PAGE_URL. */
export const readPage = (body, headers) => readHtml(PAGE_URL, replyOf(body, headers), reader);

export const pathsOf = (urls) => urls.map((url) => url.slice(ORIGIN.length));
