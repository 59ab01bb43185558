import { MAX_URL_LENGTH } from '../model/limits.ts';
import type { PageUrl } from '../model/page.ts';
import { encodeQuery } from '../text/charsets.ts';
import type { LinkResolver } from '../url/link-resolver.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';
import type { DecodedHtml } from './html/encoding.ts';
import type { Element } from './html/scanner.ts';
import type { LinkTag } from './link-tags.ts';

const NON_ASCII = /[\u0080-\uffff]/;
/** Cloudflare's own endpoints, which it writes into the pages that it serves. */
const CDN_PATH = '/cdn-cgi/';

/** The encoding is read only when a link needs it. */
type Encoded = Pick<DecodedHtml, 'encoding'>;

const encoded = (href: string, page: Encoded): string =>
  NON_ASCII.test(href) ? encodeQuery(href, page.encoding) : href;

function baseOf(pageUrl: PageUrl, elements: Element[], page: Encoded): string {
  const href = elements.find(({ name, attributes }) => name === 'base' && 'href' in attributes)?.attributes.href;
  const base = (href && parseHttpUrl(encoded(href, page), pageUrl)?.href.split('#', 1)[0]) || pageUrl;
  // A huge base is shortened, since every link would copy it. Links under it still count as overlong.
  return base.length > MAX_URL_LENGTH ? `${base.slice(0, MAX_URL_LENGTH)}/` : base;
}

/** Resolves one page's links as a browser would, and gathers those that stay on the site. */
export class PageLinks {
  overlong = 0;
  readonly #pageUrl: PageUrl;
  readonly #base: string;
  readonly #page: Encoded;
  readonly #cdnPrefix: string;
  readonly #resolve: (href: string) => PageUrl | null;
  readonly #followed = new Set<PageUrl>();
  readonly #unfollowed = new Set<PageUrl>();

  constructor(pageUrl: PageUrl, elements: Element[], page: Encoded, resolver: LinkResolver) {
    this.#pageUrl = pageUrl;
    this.#base = baseOf(pageUrl, elements, page);
    this.#page = page;
    this.#cdnPrefix = pageUrl.slice(0, pageUrl.indexOf('/', 8)) + CDN_PATH;
    this.#resolve = resolver.against(this.#base);
  }

  /** The http(s) URL that `href` means, on any site. */
  absolute(href: string): URL | undefined {
    return parseHttpUrl(encoded(href, this.#page), this.#base);
  }

  /** Like `absolute`, but a link in a header ignores the document's `base`. */
  urlOf(link: LinkTag): URL | undefined {
    return link.place === 'header' ? parseHttpUrl(link.href, this.#pageUrl) : this.absolute(link.href);
  }

  add(hrefs: string[], follow: boolean): void {
    const found = follow ? this.#followed : this.#unfollowed;
    for (const href of hrefs) {
      if (href === '' && this.#base === this.#pageUrl) continue;
      const url = this.#resolve(encoded(href, this.#page));
      if (url !== null) found.add(url);
    }
  }

  /** The page on the site that `href` leads to, if any. */
  own(href: string): PageUrl | undefined {
    return this.#resolve(encoded(href, this.#page)) ?? undefined;
  }

  /** The first other site that one of the leading `hrefs` goes to. */
  otherOriginAmong(hrefs: string[], site: Site): string | undefined {
    const urls = hrefs.slice(0, 20).map((href) => this.absolute(href));
    return urls.find((url) => url && !site.own(url))?.origin;
  }

  /** The distinct links, less the page itself and what is never crawled. */
  finish(): { links: PageUrl[]; nofollowLinks: PageUrl[] } {
    const isUsable = (url: PageUrl): boolean => {
      if (url.length > MAX_URL_LENGTH) this.overlong++;
      return url.length <= MAX_URL_LENGTH && url !== this.#pageUrl && !this.#isOfCdn(url);
    };
    return {
      links: [...this.#followed].filter(isUsable),
      nofollowLinks: [...this.#unfollowed].filter((url) => !this.#followed.has(url) && isUsable(url)),
    };
  }

  /** Tests one character before the whole prefix, which is quicker and rules out nearly every link. */
  #isOfCdn(url: PageUrl): boolean {
    return url[this.#cdnPrefix.length - 1] === '/' && url.startsWith(this.#cdnPrefix);
  }
}
