// The feeds and the API that a page advertises, where the dates of the site's pages can be read.

import { MAX_URL_LENGTH } from '../../model/limits.ts';
import type { DocumentPage, PageUrl } from '../../model/page.ts';
import type { DateSources } from '../../model/visit.ts';
import type { Site } from '../../url/site.ts';
import type { LinkTag } from '../link-tags.ts';
import type { PageLinks } from '../page-links.ts';

const MAX_FEEDS = 4;
const FEED_TYPE = /^\s*application\/(?:rss|atom)\+xml\b/i;
const WORDPRESS_REL = 'https://api.w.org/';
/** Feeds of comments are skipped, since they date the comments and not the pages. */
const COMMENTS_FEED = /\bcomments?[ /-]feed\b|\bfeed=comments|\/comments\/(?:default|feed)|kommentar-feed/i;

const isFeed = ({ rels, attributes, href }: LinkTag): boolean =>
  rels.includes('alternate') &&
  FEED_TYPE.test(attributes.type ?? '') &&
  !COMMENTS_FEED.test(`${attributes.title} ${href}`);

export function readDateSources(linkTags: LinkTag[], pageLinks: PageLinks, site: Site): DateSources | undefined {
  const ownUrlsOf = (links: LinkTag[]): PageUrl[] =>
    links.flatMap((link) => {
      const url = pageLinks.urlOf(link);
      return (url && url.href.length <= MAX_URL_LENGTH && site.own(url)) || [];
    });
  const feeds = ownUrlsOf(linkTags.filter(isFeed)).slice(0, MAX_FEEDS);
  const [wordpressApi] = ownUrlsOf(linkTags.filter(({ rels }) => rels.includes(WORDPRESS_REL)));
  return feeds.length > 0 || wordpressApi ? { feeds: [...new Set(feeds)], wordpressApi } : undefined;
}

/** WordPress gives `body` this class on the page that shows the latest posts. */
const POSTS_PAGE = /^<body[^>]*\sclass=["']?(?:[^"'>]*\s)?(?:blog|post-type-archive)[\s"'>]/;
const MAX_BODY_TAG_BYTES = 2000;

/** WordPress keeps an empty record for its page of posts, and plugins print that record's date on the page. */
export function notePostsPage(page: DocumentPage, utf8: Buffer): void {
  const bodyStart = utf8.indexOf('<body');
  const isPostsPage =
    bodyStart >= 0 && POSTS_PAGE.test(utf8.toString('latin1', bodyStart, bodyStart + MAX_BODY_TAG_BYTES));
  if (isPostsPage) Object.assign(page, { isPostsPage, ownDate: undefined, publishedDate: undefined });
}
